package handloom.formats.text;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** Writes indented XML in which any name stays text. */
public final class XmlWriter implements AutoCloseable {
    private final Writer file;
    private final XMLStreamWriter xml;
    private int depth;

    private interface Step {
        void run() throws XMLStreamException;
    }

    public XmlWriter(Path path) throws IOException {
        file = Files.newBufferedWriter(path);
        try {
            xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(file);
            xml.writeStartDocument("utf-8", "1.0");
        } catch (XMLStreamException e) {
            file.close();
            throw new IOException(e.getMessage(), e);
        }
    }

    /** Starts an element; the attributes are names and values in turn. */
    public XmlWriter open(String name, Object... attributes) throws IOException {
        return write(() -> {
            xml.writeCharacters("\n" + "  ".repeat(depth++));
            xml.writeStartElement(name);
            for (int i = 0; i < attributes.length; i += 2) {
                xml.writeAttribute(attributes[i].toString(), legal(attributes[i + 1]));
            }
        });
    }

    public XmlWriter leaf(String name, Object text) throws IOException {
        open(name);
        depth--;
        return write(() -> {
            xml.writeCharacters(legal(text));
            xml.writeEndElement();
        });
    }

    public XmlWriter end() throws IOException {
        return write(() -> {
            xml.writeCharacters("\n" + "  ".repeat(--depth));
            xml.writeEndElement();
        });
    }

    /** XML 1.0 cannot hold control characters, even escaped. */
    private static String legal(Object text) {
        char[] characters = text.toString().toCharArray();
        for (int i = 0; i < characters.length; i++) {
            characters[i] = (char) Math.max(' ', characters[i]);
        }
        return new String(characters);
    }

    private XmlWriter write(Step step) throws IOException {
        try {
            step.run();
            return this;
        } catch (XMLStreamException e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    /** Ends the elements that are still open. */
    @Override
    public void close() throws IOException {
        try (Writer closing = file) {
            while (depth > 0) {
                end();
            }
            write(xml::flush);
            closing.write('\n');
        }
    }
}
