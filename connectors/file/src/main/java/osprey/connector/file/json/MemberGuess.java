package osprey.connector.file.json;

import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import osprey.connector.file.records.TypeGuess;
import osprey.functions.codec.FileOptions;
import osprey.functions.json.JsonText;
import osprey.functions.json.Jsonb;
import osprey.spi.session.SessionContext;
import osprey.spi.type.Type;
import osprey.spi.value.Bytes;

/// Narrows down the type of a member from its values. Objects, and values of several sorts, are
/// `jsonb`; arrays of like scalars are arrays.
final class MemberGuess {
  private final Set<Jsonb.Sort> sorts = EnumSet.noneOf(Jsonb.Sort.class);
  private final TypeGuess scalars;
  private final SessionContext session;
  private final FileOptions spelling;
  private @Nullable MemberGuess elements;

  MemberGuess(FileOptions spelling, SessionContext session) {
    this.scalars = new TypeGuess(spelling, session);
    this.spelling = spelling;
    this.session = session;
  }

  void add(Bytes json) {
    add(json, true);
  }

  private void add(Bytes json, boolean entersArrays) {
    Jsonb.Sort sort = JsonText.sortOf(json);
    if (sort != Jsonb.Sort.NULL) {
      sorts.add(sort);
    }
    if (sort == Jsonb.Sort.NUMBER) {
      scalars.add(json);
    } else if (sort == Jsonb.Sort.STRING) {
      scalars.addString(json.slice(1, json.length() - 1));
    } else if (sort == Jsonb.Sort.ARRAY && entersArrays) {
      MemberGuess inner = elements == null ? new MemberGuess(spelling, session) : elements;
      elements = inner;
      JsonText.children(json).forEach(child -> inner.add(child.value(), false));
    }
  }

  Type type() {
    if (sorts.size() > 1) {
      return sorts.contains(Jsonb.Sort.ARRAY) || sorts.contains(Jsonb.Sort.OBJECT)
          ? Type.JSONB
          : Type.TEXT;
    }
    return switch (sorts.stream().findAny().orElse(Jsonb.Sort.NULL)) {
      case NULL, STRING, NUMBER -> scalars.type();
      case BOOLEAN -> Type.BOOL;
      case OBJECT -> Type.JSONB;
      case ARRAY ->
          elements == null || elements.type().equals(Type.JSONB)
              ? Type.JSONB
              : elements.type().array();
    };
  }
}
