package dev.sortjobs.api.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sortjobs.api.Key;
import dev.sortjobs.api.KeyReader;
import dev.sortjobs.api.KeyWriter;
import dev.sortjobs.api.Keys;
import dev.sortjobs.api.RecordFormat;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A file in memory, read as a task reads it. */
final class ScannedFile {
  private final byte[] bytes;
  private final List<Key> keys;
  final FileTop top;

  ScannedFile(String text, RecordFormat format, String... keys) throws IOException {
    this(text.getBytes(UTF_8), format, keys);
  }

  ScannedFile(byte[] bytes, RecordFormat format, String... keys) throws IOException {
    this.bytes = bytes;
    this.keys = Arrays.stream(keys).map(Keys::parse).toList();
    this.top = FileTop.read(at(0), format, this.keys);
  }

  InputStream at(long offset) {
    return new ByteArrayInputStream(bytes, (int) offset, bytes.length - (int) offset);
  }

  String preamble() {
    return new String(top.preamble(), UTF_8);
  }

  RecordScanner scan(int columns) {
    long start = top.layout().dataStart();
    return new RecordScanner(top.layout().dialect(), columns).open(at(start), start);
  }

  /** Returns the records that are not skipped, one character for each byte. */
  List<String> records() throws IOException {
    RecordKeyEncoder encoder = new RecordKeyEncoder(keys, top.layout());
    List<String> records = new ArrayList<>();
    for (RecordScanner scanner = scan(0); scanner.next(); ) {
      if (!encoder.isBlankRow(scanner)) {
        records.add(new String(scanner.copyOfRecord(), ISO_8859_1));
      }
    }
    return records;
  }

  /** Returns each record's first key, as text. */
  List<String> keyValues() throws IOException {
    RecordKeyEncoder encoder = new RecordKeyEncoder(keys, top.layout());
    KeyWriter key = new KeyWriter();
    List<String> values = new ArrayList<>();
    for (RecordScanner scanner = scan(top.layout().columnsNeeded()); scanner.next(); ) {
      if (!encoder.isBlankRow(scanner)) {
        encoder.encode(scanner, key);
        values.add(String.valueOf(new KeyReader().reset(key.bytes(), 0, key.length()).readValue()));
      }
    }
    return values;
  }

  List<List<String>> cells() throws IOException {
    List<List<String>> rows = new ArrayList<>();
    for (RecordScanner scanner = scan(Integer.MAX_VALUE); scanner.next(); ) {
      rows.add(cells(scanner));
    }
    return rows;
  }

  List<String> cells(RecordScanner scanner) {
    List<String> cells = new ArrayList<>();
    for (int column = 0; column < scanner.columnCount(); column++) {
      scanner.selectColumn(column);
      cells.add(
          new String(
              scanner.valueBytes(),
              scanner.valueStart(),
              scanner.valueEnd() - scanner.valueStart(),
              top.layout().dialect().format().spelling().charset()));
    }
    return cells;
  }
}
