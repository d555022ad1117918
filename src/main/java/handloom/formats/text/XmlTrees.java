package handloom.formats.text;

import handloom.BadInputException;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Path;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/**
 * Parses XML into the same trees as JSON: attributes and children become members, and repeated children a list. Entities
 * are not expanded, so a file cannot pull in another.
 */
final class XmlTrees {
    private static final int MAX_DEPTH = 100;

    private XmlTrees() {}

    static JsonNode read(Path file, int maxMegabytes) {
        XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        try (Reader text = TextFiles.open(file, maxMegabytes)) {
            text.mark(1);
            while (Character.isWhitespace(text.read())) {
                text.mark(1);
            }
            text.reset();
            XMLStreamReader xml = factory.createXMLStreamReader(text);
            while (!xml.isStartElement()) {
                if (xml.next() == XMLStreamConstants.DTD) {
                    throw new BadInputException(file, "has a DOCTYPE, which is not allowed");
                }
            }
            return element(xml, 0);
        } catch (XMLStreamException e) {
            throw new BadInputException(file, "is not well-formed XML: " + e.getMessage(), e);
        } catch (IOException e) {
            throw TextFiles.failure(file, e);
        }
    }

    private static JsonNode element(XMLStreamReader xml, int depth) throws XMLStreamException {
        if (depth > MAX_DEPTH) {
            throw new XMLStreamException("nested deeper than " + MAX_DEPTH);
        }
        ObjectNode members = JsonNodeFactory.instance.objectNode();
        for (int i = 0; i < xml.getAttributeCount(); i++) {
            members.put(xml.getAttributeLocalName(i), xml.getAttributeValue(i));
        }
        StringBuilder text = new StringBuilder();
        while (xml.next() != XMLStreamConstants.END_ELEMENT) {
            if (xml.isStartElement()) {
                String name = xml.getLocalName();
                JsonNode child = element(xml, depth + 1);
                JsonNode earlier = members.get(name);
                if (earlier instanceof ArrayNode list) {
                    list.add(child);
                } else {
                    members.set(
                            name,
                            earlier == null
                                    ? child
                                    : members.arrayNode().add(earlier).add(child));
                }
            } else if (xml.isCharacters()) {
                text.append(xml.getText());
            }
        }
        String content = text.toString().strip();
        if (members.isEmpty()) {
            return members.stringNode(content);
        }
        return content.isEmpty() ? members : members.put(Documents.XML_TEXT, content);
    }
}
