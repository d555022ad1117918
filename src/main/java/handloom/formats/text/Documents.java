package handloom.formats.text;

import handloom.BadInputException;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.TSFBuilder;
import tools.jackson.core.filter.FilteringParserDelegate;
import tools.jackson.core.filter.TokenFilter;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonReadFeature;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectMapper;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.MissingNode;
import tools.jackson.dataformat.toml.TomlFactory;
import tools.jackson.dataformat.yaml.YAMLAnchorReplayingFactory;

/** Parses JSON, YAML, TOML and XML into plain trees; no tag or type in a file is ever acted on. */
public final class Documents {
    /** The member that holds the text of an XML element which has attributes too. */
    public static final String XML_TEXT = "#text";

    private static final ObjectMapper TREES = JsonMapper.builder()
            .disable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .build();
    private static final int MAX_LABELS_MB = 256;
    private static final int MAX_SETTINGS_MB = 3;

    /** Aliases can make a small file stand for a huge one. */
    private static final int MAX_YAML_TOKENS = 500_000;

    private Documents() {}

    public static Node json(Path file) {
        try (Reader text = TextFiles.open(file, MAX_LABELS_MB);
                JsonParser parser = jsonParser(text)) {
            return tree(file, parser);
        } catch (IOException | JacksonException e) {
            throw TextFiles.failure(file, e);
        }
    }

    /**
     * Hands over the items of some of the top-level lists one at a time, since a large file's tree takes gigabytes.
     *
     * @param readers by the list's name, in lower case; each list must be there
     * @param unread members to leave out at every depth
     */
    public static void jsonLists(Path file, int maxMegabytes, Set<String> unread, Map<String, Consumer<Node>> readers) {
        Set<String> missing = new TreeSet<>(readers.keySet());
        try (Reader text = TextFiles.open(file, maxMegabytes);
                JsonParser parser = new FilteringParserDelegate(
                        jsonParser(text), new Without(unread), TokenFilter.Inclusion.INCLUDE_ALL_AND_PATH, true)) {
            parser.nextToken();
            for (String name = parser.nextName(); name != null; name = parser.nextName()) {
                String list = name.toLowerCase(Locale.ROOT);
                Consumer<Node> reader = readers.get(list);
                if (parser.nextToken() == JsonToken.START_ARRAY && reader != null && missing.remove(list)) {
                    for (int i = 0; parser.nextToken() != JsonToken.END_ARRAY; i++) {
                        reader.accept(new Node(file, list + "[" + i + "]", TREES.readTree(parser)));
                    }
                } else {
                    parser.skipChildren();
                }
            }
        } catch (IOException | JacksonException e) {
            throw TextFiles.failure(file, e);
        }
        if (!missing.isEmpty()) {
            throw new BadInputException(file, "has no list of " + String.join(" or ", missing));
        }
    }

    private static JsonParser jsonParser(Reader text) {
        return parser(
                JsonFactory.builder()
                        .enable(
                                JsonReadFeature.ALLOW_JAVA_COMMENTS,
                                JsonReadFeature.ALLOW_TRAILING_COMMA,
                                JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS),
                text);
    }

    private static final class Without extends TokenFilter {
        private final Set<String> names;

        Without(Set<String> names) {
            this.names = names;
        }

        @Override
        public @Nullable TokenFilter includeProperty(String name) {
            return names.contains(name) ? null : this;
        }

        @Override
        public boolean includeEmptyArray(boolean contentsFiltered) {
            return true;
        }

        @Override
        public boolean includeEmptyObject(boolean contentsFiltered) {
            return true;
        }
    }

    public static Node toml(Path file) {
        return parse(file, typed(file), TomlFactory.builder());
    }

    /** Also OpenCV's dialect, whose first line is not valid YAML. */
    public static Node yaml(Path file) {
        return parse(
                file,
                typed(file).replace("\t", "  ").replaceFirst("(?m)^%YAML[: ]1\\.\\d", ""),
                YAMLAnchorReplayingFactory.builder()
                        .streamReadConstraints(StreamReadConstraints.builder()
                                .maxTokenCount(MAX_YAML_TOKENS)
                                .build()));
    }

    public static Node xml(Path file) {
        return new Node(file, "", XmlTrees.read(file, MAX_LABELS_MB));
    }

    /** A file that people edit, and paste into from web pages. */
    private static String typed(Path file) {
        return TextFiles.read(file, MAX_SETTINGS_MB).replaceAll("\r\n?", "\n").replace('\u00a0', ' ');
    }

    private static Node parse(Path file, String text, TSFBuilder<?, ?> syntax) {
        try (JsonParser parser = parser(syntax, new StringReader(text))) {
            return tree(file, parser);
        } catch (JacksonException e) {
            throw TextFiles.failure(file, e);
        }
    }

    private static JsonParser parser(TSFBuilder<?, ?> syntax, Reader text) {
        return syntax.enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                .build()
                .createParser(ObjectReadContext.empty(), text);
    }

    private static Node tree(Path file, JsonParser parser) {
        JsonNode root = TREES.readTree(parser);
        return new Node(file, "", root == null ? MissingNode.getInstance() : root);
    }
}
