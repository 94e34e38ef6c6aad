package dev.sortjobs.api;

import static dev.sortjobs.api.KeyAssertions.encode;
import static dev.sortjobs.api.KeyAssertions.encodeValue;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class KeysTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      2                              | column 2 as text
      2:LONG:Desc:Nulls-First        | column 2 as long, descending, nulls first
      2:desc:double                  | column 2 as double, descending
      @16-19:long:asc:nulls-last     | bytes 16-19 as long
      Cost Total $:decimal           | column 'Cost Total $' as decimal
      desc                           | column 'desc' as text
      date:date                      | column 'date' as date
      @timestamp:day                 | column '@timestamp' as day
      dc:title:text:desc             | column 'dc:title' as text, descending
      a:b(c):date(HH:mm:ss):desc     | column 'a:b(c)' as date(HH:mm:ss), descending
      name:collate(de-u-co-phonebk)  | column 'name' as collate(de-u-co-phonebk)
      """)
  void keysAreParsed(String key, String described) {
    assertThat(Keys.parse(key)).hasToString(described);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      price:lnog:desc  | Unknown key type 'lnog'. The types are text,
      price:long:dsc   | After the type come desc and nulls-first
      dc:title         | as in 'dc:title:text'
      t:dat(HH:mm)     | Unknown key type 'dat(HH:mm)'
      2:asc:desc       | only one of 'asc' and 'desc'
      0                | numbered from 1
      99999999999      | too large
      @5               | @FROM-TO
      @5-2             | the last is not before the first
      :long            | must not be blank
      """)
  void mistakesAreNamed(String key, String reason) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Keys.parse(key))
        .withMessageStartingWith("Key '" + key + "': ")
        .withMessageContaining(reason);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "text",
        "caseless",
        "natural",
        "collate(zh-TW)",
        "long",
        "double",
        "double(grouped)",
        "decimal",
        "decimal(grouped)",
        "date(yyyy)",
        "year",
        "month(yyMM)",
        "gnu(1,1n)",
        "gnu(1b t= )",
        "gnu(1.2 t=))"
      })
  void typesKeepTheirNameAndSurviveSerialization(String name) throws Exception {
    KeyType type = KeyTypes.named(name);
    SortKey expected = encode(type, "2011".getBytes(UTF_8));
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream output = new ObjectOutputStream(bytes)) {
      output.writeObject(Keys.column(1).as(type));
    }
    try (ObjectInputStream input =
        new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray()))) {
      KeyType copy = ((Key) input.readObject()).type();
      assertThat(copy.name()).isEqualTo(name);
      assertThat(encode(copy, "2011")).isEqualTo(expected);
    }
  }

  @Test
  void fluentMethodsChooseTheirTypes() {
    Key key = Keys.column(1);
    assertThat(
            List.of(
                key.asDecimal(),
                key.asDate(),
                key.asDate("yy"),
                key.asYear(),
                key.asYear("yy"),
                key.asMonth(),
                key.asMonth("yyMM"),
                key.asDay(),
                key.asDay("yyMMdd"),
                key.ignoringCase(),
                key.asNatural(),
                key.collated(Locale.GERMANY)))
        .map(typed -> typed.type().name())
        .containsExactly(
            "decimal date date(yy) year year(yy) month month(yyMM) day day(yyMMdd) caseless natural collate(de-DE)"
                .split(" "));
  }

  @Test
  void aValueOutsideTheCharsetIsRefused() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> encodeValue(KeyTypes.text(), new Spelling(ISO_8859_1, false), "中"))
        .withMessage("cannot be written in ISO-8859-1");
  }
}
