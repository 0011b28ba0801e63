package osprey.catalog.definition;

import java.util.Optional;
import java.util.stream.Stream;

/// What a grant allows, in the order in which an `aclitem` lists the letters.
public enum Privilege {
  INSERT('a'),
  SELECT('r'),
  UPDATE('w'),
  DELETE('d'),
  TRUNCATE('D'),
  REFERENCES('x'),
  TRIGGER('t'),
  EXECUTE('X'),
  USAGE('U'),
  CREATE('C'),
  TEMPORARY('T'),
  CONNECT('c'),
  MAINTAIN('m');

  private final char letter;

  Privilege(char letter) {
    this.letter = letter;
  }

  /// In any letter case.
  public static Optional<Privilege> named(String word) {
    String name = word.equalsIgnoreCase("temp") ? "temporary" : word;
    return Stream.of(values()).filter(each -> each.name().equalsIgnoreCase(name)).findFirst();
  }

  public char letter() {
    return letter;
  }
}
