package osprey.functions.jsonfunction;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import osprey.functions.call.CallContext;
import osprey.functions.call.Sql;
import osprey.functions.json.JsonWriter;
import osprey.functions.json.Jsonb;
import osprey.functions.text.ByteSink;
import osprey.functions.text.Utf8;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.memory.Heap;
import osprey.spi.value.ArrayValue;
import osprey.spi.value.Bytes;

/// Operators and functions that make one JSON value from another.
public final class JsonEditing {
  private JsonEditing() {}

  /// What happens at the end of a path.
  private enum Edit {
    DELETE,
    REPLACE,
    REPLACE_OR_ADD,
    INSERT_BEFORE,
    INSERT_AFTER;

    boolean inserts() {
      return this == INSERT_BEFORE || this == INSERT_AFTER;
    }

    boolean adds() {
      return this == REPLACE_OR_ADD || inserts();
    }
  }

  @Sql("|| jsonb_concat(jsonb, jsonb) -> jsonb")
  static Jsonb concatenate(Jsonb left, Jsonb right) {
    if (left instanceof Jsonb.Document first && right instanceof Jsonb.Document second) {
      SortedMap<Bytes, Jsonb> members = new TreeMap<>(first.members());
      members.putAll(second.members());
      return new Jsonb.Document(members);
    }
    List<Jsonb> elements = new ArrayList<>();
    for (Jsonb operand : List.of(left, right)) {
      elements.addAll(operand instanceof Jsonb.Array array ? array.elements() : List.of(operand));
    }
    Heap.requireItems(elements.size());
    return new Jsonb.Array(elements);
  }

  @Sql("- jsonb_delete(jsonb, text) -> jsonb")
  static Jsonb deleteKey(Jsonb json, Bytes key) {
    return deleteKeys(json, ArrayValue.of(List.of(key)));
  }

  @Sql("-(jsonb, text[]) -> jsonb")
  static Jsonb deleteKeys(Jsonb json, ArrayValue keys) {
    checkEditable(json, keys);
    Set<@Nullable Object> unwanted = new HashSet<>(keys.elements());
    if (json instanceof Jsonb.Document document) {
      SortedMap<Bytes, Jsonb> members = new TreeMap<>(document.members());
      members.keySet().removeIf(unwanted::contains);
      return new Jsonb.Document(members);
    }
    List<Jsonb> elements = new ArrayList<>(((Jsonb.Array) json).elements());
    elements.removeIf(
        element -> element instanceof Jsonb.Text(Bytes text) && unwanted.contains(text));
    return new Jsonb.Array(elements);
  }

  @Sql("- jsonb_delete(jsonb, int4) -> jsonb")
  static Jsonb deleteElement(Jsonb json, long index) {
    if (json instanceof Jsonb.Document) {
      throw JsonValues.invalid("cannot delete from object using integer index");
    }
    return deletePath(json, ArrayValue.of(List.of(Bytes.of(Long.toString(index)))));
  }

  @Sql("#- jsonb_delete_path(jsonb, text[]) -> jsonb")
  static Jsonb deletePath(Jsonb json, ArrayValue path) {
    return edit(json, path, Edit.DELETE, new Jsonb.Nil());
  }

  @Sql(
      "jsonb_set(jsonb_in jsonb, path text[], replacement jsonb, create_if_missing bool = 'true') -> jsonb")
  static Jsonb set(Jsonb json, ArrayValue path, Jsonb value, boolean create) {
    return edit(json, path, create ? Edit.REPLACE_OR_ADD : Edit.REPLACE, value);
  }

  @Sql(
      value =
          "jsonb_set_lax(jsonb_in jsonb, path text[], replacement jsonb, create_if_missing bool = 'true',"
              + " null_value_treatment text = 'use_json_null') -> jsonb",
      strict = false)
  static @Nullable Jsonb setAllowingNull(
      @Nullable Jsonb json,
      @Nullable ArrayValue path,
      @Nullable Jsonb value,
      boolean create,
      @Nullable String treatment) {
    if (json == null || path == null) {
      return null;
    }
    if (value != null && treatment != null) {
      return set(json, path, value, create);
    }
    return switch (treatment) {
      case "use_json_null" -> set(json, path, new Jsonb.Nil(), create);
      case "delete_key" -> deletePath(json, path);
      case "return_target" -> json;
      case "raise_exception" ->
          throw new OspreyException(SqlState.NULL_VALUE_NOT_ALLOWED, "JSON value must not be null");
      case null, default ->
          throw JsonValues.invalid(
              "null_value_treatment must be delete_key, return_target, use_json_null or raise_exception");
    };
  }

  @Sql(
      "jsonb_insert(jsonb_in jsonb, path text[], replacement jsonb, insert_after bool = 'false') -> jsonb")
  static Jsonb insert(Jsonb json, ArrayValue path, Jsonb value, boolean after) {
    return edit(json, path, after ? Edit.INSERT_AFTER : Edit.INSERT_BEFORE, value);
  }

  private static Jsonb edit(Jsonb json, ArrayValue path, Edit edit, Jsonb value) {
    checkEditable(json, path);
    boolean nothingToEdit =
        !edit.adds()
            && (json.equals(new Jsonb.Array(List.of()))
                || json.equals(new Jsonb.Document(Jsonb.newMembers())));
    return path.elements().isEmpty() || nothingToEdit
        ? json
        : edit(json, path.elements(), edit, value);
  }

  private static Jsonb edit(Jsonb json, List<@Nullable Object> path, Edit edit, Jsonb value) {
    if (!(path.getFirst() instanceof Bytes step)) {
      throw new OspreyException(SqlState.NULL_VALUE_NOT_ALLOWED, "a path element is null");
    }
    List<@Nullable Object> rest = path.subList(1, path.size());
    if (json instanceof Jsonb.Array array) {
      return editArray(new ArrayList<>(array.elements()), step, rest, edit, value);
    }
    if (!(json instanceof Jsonb.Document document)) {
      return json;
    }
    SortedMap<Bytes, Jsonb> members = new TreeMap<>(document.members());
    if (!rest.isEmpty()) {
      members.computeIfPresent(step, (_, member) -> edit(member, rest, edit, value));
    } else if (edit == Edit.DELETE) {
      members.remove(step);
    } else if (edit.inserts() && members.containsKey(step)) {
      throw JsonValues.invalid("cannot replace existing key");
    } else if (edit.adds() || members.containsKey(step)) {
      members.put(step, value);
    }
    return new Jsonb.Document(members);
  }

  private static Jsonb editArray(
      List<Jsonb> elements, Bytes step, List<@Nullable Object> rest, Edit edit, Jsonb value) {
    long index =
        JsonValues.index(step)
            .orElseThrow(
                () ->
                    new OspreyException(
                        SqlState.INVALID_TEXT_REPRESENTATION,
                        "path element is not an integer: \"%s\"".formatted(step)));
    int at = Math.clamp(index < 0 ? index + elements.size() : index, -1, elements.size());
    if (at < 0 || at == elements.size()) {
      if (rest.isEmpty() && edit.adds()) {
        elements.add(Math.max(at, 0), value);
      }
    } else if (!rest.isEmpty()) {
      elements.set(at, edit(elements.get(at), rest, edit, value));
    } else {
      switch (edit) {
        case DELETE -> elements.remove(at);
        case REPLACE, REPLACE_OR_ADD -> elements.set(at, value);
        case INSERT_BEFORE -> elements.add(at, value);
        case INSERT_AFTER -> elements.add(at + 1, value);
      }
    }
    return new Jsonb.Array(elements);
  }

  private static void checkEditable(Jsonb json, ArrayValue path) {
    if (path.dimensions().size() > 1) {
      throw new OspreyException(SqlState.ARRAY_SUBSCRIPT_ERROR, "wrong number of array subscripts");
    }
    if (json.isScalar()) {
      throw JsonValues.invalid("cannot change a part of a scalar");
    }
  }

  @Sql(value = "T_strip_nulls(T) -> T", each = "json jsonb")
  static Object stripNulls(Object json, CallContext context) {
    ByteSink out = context.scratch();
    writeWithoutNulls(json, out);
    return json instanceof Jsonb ? Jsonb.parse(out.view()) : out.view();
  }

  private static void writeWithoutNulls(Object json, ByteSink out) {
    String separator = "";
    if (JsonValues.category(json) == Jsonb.Category.OBJECT) {
      out.put('{');
      for (JsonValues.Member member : JsonValues.members(json)) {
        if (JsonValues.category(member.value()) != Jsonb.Category.NULL) {
          JsonWriter.writeString(member.key(), out.put(separator));
          writeWithoutNulls(member.value(), out.put(':'));
          separator = ",";
        }
      }
      out.put('}');
    } else if (JsonValues.category(json) == Jsonb.Category.ARRAY) {
      out.put('[');
      for (Object element : JsonValues.elements(json)) {
        writeWithoutNulls(element, out.put(separator));
        separator = ",";
      }
      out.put(']');
    } else {
      out.put(Utf8.strip(JsonValues.toJson(json)));
    }
  }
}
