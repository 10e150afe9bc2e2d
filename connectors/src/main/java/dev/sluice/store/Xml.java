package dev.sluice.store;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import javax.xml.stream.XMLStreamWriter;

/** An element of S3's small XML documents, which need neither attributes nor mixed content. */
record Xml(String name, String text, List<Xml> children) {
    private static final int MAX_DEPTH = 32;

    static Xml leaf(String name, String text) {
        return new Xml(name, text, List.of());
    }

    static Xml of(String name, List<Xml> children) {
        return new Xml(name, "", children);
    }

    static Xml parse(byte[] document) throws IOException {
        // While it works on a copy, a server keeps the connection alive with blanks, even before the declaration.
        int start = 0;
        while (start < document.length && Character.isWhitespace(document[start])) {
            start++;
        }
        XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        try {
            XMLStreamReader reader = factory.createXMLStreamReader(
                    new ByteArrayInputStream(document, start, document.length - start), "UTF-8");
            reader.nextTag();
            return read(reader, 0);
        } catch (XMLStreamException e) {
            throw new IOException("the reply is not complete XML", e);
        }
    }

    private static Xml read(XMLStreamReader reader, int depth) throws XMLStreamException {
        if (depth > MAX_DEPTH) {
            throw new XMLStreamException("Nested too deeply");
        }
        String name = reader.getLocalName();
        StringBuilder text = new StringBuilder();
        List<Xml> children = new ArrayList<>();
        while (reader.next() != XMLStreamConstants.END_ELEMENT) {
            if (reader.isStartElement()) {
                children.add(read(reader, depth + 1));
            } else if (reader.isCharacters()) {
                text.append(reader.getText());
            }
        }
        return new Xml(name, text.toString(), children);
    }

    List<Xml> all(String childName) {
        return children.stream().filter(child -> child.name.equals(childName)).toList();
    }

    /** The text of the first child of this name; empty if there is none. */
    String textOf(String childName) {
        for (Xml child : children) {
            if (child.name.equals(childName)) {
                return child.text;
            }
        }
        return "";
    }

    String required(String childName) throws IOException {
        String value = textOf(childName);
        if (value.isEmpty()) {
            throw new IOException("the reply has no " + childName);
        }
        return value;
    }

    byte[] toBytes() {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try {
            XMLStreamWriter writer = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(out, "UTF-8");
            write(writer);
            writer.close();
        } catch (XMLStreamException e) {
            throw new IllegalStateException(e);
        }
        return out.toByteArray();
    }

    private void write(XMLStreamWriter writer) throws XMLStreamException {
        writer.writeStartElement(name);
        writer.writeCharacters(text);
        for (Xml child : children) {
            child.write(writer);
        }
        writer.writeEndElement();
    }
}
