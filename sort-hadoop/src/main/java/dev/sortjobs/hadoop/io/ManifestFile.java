package dev.sortjobs.hadoop.io;

import static com.google.common.base.Preconditions.checkArgument;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.sortjobs.api.Key;
import dev.sortjobs.api.RecordFormat;
import dev.sortjobs.api.SortKey;
import dev.sortjobs.api.internal.Dialect;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Stores a {@link Manifest} as JSON. Users keep these files: docs/formats.md gives the format. */
public final class ManifestFile {
  public static final String NAME = "_manifest.json";

  /** Longer keys are cut to this many bytes, which keeps the file small. */
  private static final int MAX_KEY_BYTES = 256;

  private static final int VERSION = 1;

  private ManifestFile() {}

  // The streaming generator, because starting an ObjectMapper would slow every small job.
  static void write(Manifest manifest, Path folder, Configuration conf) throws IOException {
    try (OutputStream file = folder.getFileSystem(conf).create(new Path(folder, NAME));
        JsonGenerator json = new JsonFactory().createGenerator(file).useDefaultPrettyPrinter()) {
      json.writeStartObject();
      json.writeNumberField("version", VERSION);
      json.writeBooleanField("ordered", manifest.ordered());
      json.writeBooleanField("hashed", manifest.hashed());
      if (manifest.dialect() != null) {
        writeDialect(manifest.dialect(), json);
      }
      json.writeArrayFieldStart("keys");
      for (int index = 0; index < manifest.keys().size(); index++) {
        ManifestOrder.writeKey(manifest.keys().get(index), manifest.keyColumns().get(index), json);
      }
      json.writeEndArray();
      if (manifest.grouping() != null) {
        ManifestOrder.writeGrouping(manifest.grouping(), json);
      }
      List<String> changes = new ArrayList<>();
      for (Manifest.Change change : manifest.changes()) {
        changes.add(change.name());
      }
      writeTexts("changes", changes, json);
      json.writeArrayFieldStart("parts");
      for (PartSummary part : manifest.parts()) {
        writePart(part, json);
      }
      json.writeEndArray();
      json.writeEndObject();
    }
  }

  private static void writeDialect(Dialect dialect, JsonGenerator json) throws IOException {
    RecordFormat format = dialect.format();
    json.writeObjectFieldStart("format");
    json.writeStringField("kind", format.kind().name());
    if (format.declaredSeparator().isPresent()) {
      json.writeStringField("separator", format.declaredSeparator().get());
    }
    json.writeStringField("lineEnd", dialect.lineEnd());
    json.writeNumberField("recordLength", format.recordLength());
    json.writeBooleanField("header", format.hasHeader());
    json.writeBooleanField("headerInEveryPart", format.hasHeaderInEveryPart());
    json.writeStringField("charset", format.spelling().charset().name());
    json.writeBooleanField("decimalComma", format.spelling().decimalComma());
    writeTexts("nullIf", format.nullMarkers(), json);
    json.writeEndObject();
  }

  static void writeTexts(String name, List<String> texts, JsonGenerator json) throws IOException {
    json.writeFieldName(name);
    json.writeArray(texts.toArray(new String[0]), 0, texts.size());
  }

  private static void writePart(PartSummary part, JsonGenerator json) throws IOException {
    json.writeStartObject();
    json.writeNumberField("records", part.records());
    if (part.firstKey() != null && part.lastKey() != null) {
      json.writeStringField("firstKey", hex(part.firstKey()));
      json.writeStringField("lastKey", hex(part.lastKey()));
    }
    json.writeArrayFieldStart("files");
    for (PartSummary.StoredFile file : part.files()) {
      writeFile(file, json);
    }
    json.writeEndArray();
    json.writeEndObject();
  }

  private static void writeFile(PartSummary.StoredFile file, JsonGenerator json)
      throws IOException {
    json.writeStartObject();
    json.writeStringField("name", file.name());
    json.writeNumberField("bytes", file.bytes());
    json.writeNumberField("crc32c", file.crc32c());
    if (file.headerBytes() > 0) {
      json.writeNumberField("headerBytes", file.headerBytes());
    }
    if (file.index() != null) {
      json.writeFieldName("index");
      writeFile(file.index(), json);
    }
    json.writeEndObject();
  }

  private static String hex(SortKey key) {
    return HexFormat.of().formatHex(cut(key).toByteArray());
  }

  /** Returns as much of a key as a manifest holds. Cut keys may end inside a field. */
  public static SortKey cut(SortKey key) {
    return SortKey.copyOf(key.toByteArray(), 0, Math.min(key.length(), MAX_KEY_BYTES));
  }

  /** Reads a folder's manifest, if it has one. */
  public static Optional<Manifest> read(Path folder, Configuration conf) throws IOException {
    Path path = new Path(folder, NAME);
    FileSystem fileSystem = path.getFileSystem(conf);
    if (!fileSystem.exists(path)) {
      return Optional.empty();
    }
    try (InputStream file = fileSystem.open(path)) {
      JsonNode json = new ObjectMapper().readTree(file);
      int version = json.required("version").asInt();
      checkArgument(version == VERSION, "its version is %s: use a newer SortJobs", version);
      List<Key> keys = new ArrayList<>();
      List<Integer> keyColumns = new ArrayList<>();
      for (JsonNode key : json.required("keys")) {
        keys.add(ManifestOrder.readKey(key));
        keyColumns.add(key.path("column").asInt() - 1);
      }
      Set<Manifest.Change> changes = EnumSet.noneOf(Manifest.Change.class);
      for (String change : readTexts("changes", json)) {
        changes.add(Manifest.Change.valueOf(change));
      }
      List<PartSummary> parts = new ArrayList<>();
      json.required("parts").forEach(part -> parts.add(readPart(part, parts.size())));
      return Optional.of(
          new Manifest(
              json.required("ordered").asBoolean(),
              json.required("hashed").asBoolean(),
              json.has("format") ? readDialect(json.get("format")) : null,
              keys,
              keyColumns,
              json.has("group") ? ManifestOrder.readGrouping(json.get("group")) : null,
              changes,
              parts));
    } catch (IOException | IllegalArgumentException e) {
      throw new IOException("Cannot read " + JobPaths.shown(path) + ": " + e.getMessage(), e);
    }
  }

  private static Dialect readDialect(JsonNode json) {
    RecordFormat format =
        switch (RecordFormat.Kind.valueOf(json.required("kind").asText())) {
          case CSV -> RecordFormat.csv();
          case LINES -> RecordFormat.lines();
          case FIXED_LENGTH -> RecordFormat.fixedLength(json.required("recordLength").asInt());
          default -> RecordFormat.tsv();
        };
    if (json.has("separator")) {
      String separator = json.get("separator").asText();
      format = separator.isEmpty() ? format.separatedByBlanks() : format.separator(separator);
    }
    format = json.path("header").asBoolean() ? format.header() : format;
    format = json.path("headerInEveryPart").asBoolean() ? format.headerInEveryPart() : format;
    format = json.path("decimalComma").asBoolean() ? format.decimalComma() : format;
    format = format.charset(Charset.forName(json.required("charset").asText()));
    String lineEnd = json.required("lineEnd").asText();
    checkArgument(lineEnd.matches("\r?\n|\r"), "its lineEnd is not LF, CRLF or CR");
    return new Dialect(format.nullIf(readTexts("nullIf", json)), lineEnd);
  }

  static String[] readTexts(String name, JsonNode json) {
    List<String> texts = new ArrayList<>();
    json.required(name).forEach(text -> texts.add(text.asText()));
    return texts.toArray(new String[0]);
  }

  private static PartSummary.StoredFile readFile(JsonNode json) {
    return new PartSummary.StoredFile(
        json.required("name").asText(),
        json.required("bytes").asLong(),
        json.required("crc32c").asLong(),
        json.path("headerBytes").asLong(),
        json.has("index") ? readFile(json.get("index")) : null);
  }

  private static PartSummary readPart(JsonNode json, int number) {
    List<PartSummary.StoredFile> files = new ArrayList<>();
    json.required("files").forEach(file -> files.add(readFile(file)));
    return new PartSummary(
        number,
        json.required("records").asLong(),
        sortKey(json.get("firstKey")),
        sortKey(json.get("lastKey")),
        files);
  }

  private static @Nullable SortKey sortKey(@Nullable JsonNode hex) {
    byte[] bytes = hex == null ? null : HexFormat.of().parseHex(hex.asText());
    return bytes == null ? null : SortKey.copyOf(bytes, 0, bytes.length);
  }
}
