package osprey.connector.file.sequence;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.io.BooleanWritable;
import org.apache.hadoop.io.ByteWritable;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.DoubleWritable;
import org.apache.hadoop.io.FloatWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.ShortWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.VIntWritable;
import org.apache.hadoop.io.VLongWritable;
import org.apache.hadoop.io.Writable;
import org.jspecify.annotations.Nullable;
import osprey.spi.error.OspreyException;

/// A place in one Writable that holds a column's value.
record Slot(
    Class<?> javaType, Supplier<@Nullable Object> getter, Consumer<@Nullable Object> setter) {
  /// The value of one of Hadoop's own Writables. Of any other, the fields that are not private, in
  /// their declared order, with a slot for each element of an array.
  static List<Slot> of(Writable owner) {
    return switch (owner) {
      case BooleanWritable it -> one(boolean.class, it::get, it::set);
      case ByteWritable it -> one(byte.class, it::get, it::set);
      case ShortWritable it -> one(short.class, it::get, it::set);
      case IntWritable it -> one(int.class, it::get, it::set);
      case VIntWritable it -> one(int.class, it::get, it::set);
      case LongWritable it -> one(long.class, it::get, it::set);
      case VLongWritable it -> one(long.class, it::get, it::set);
      case FloatWritable it -> one(float.class, it::get, it::set);
      case DoubleWritable it -> one(double.class, it::get, it::set);
      case Text it -> one(String.class, it::toString, it::set);
      case BytesWritable it ->
          one(byte[].class, it::copyBytes, bytes -> it.set(bytes, 0, bytes.length));
      default ->
          Stream.of(owner.getClass().getDeclaredFields())
              .filter(field -> (field.getModifiers() & (Modifier.PRIVATE | Modifier.STATIC)) == 0)
              .flatMap(field -> of(owner, field))
              .toList();
    };
  }

  @SuppressWarnings(
      "unchecked") // A primitive type's class cannot cast, and callers set only its box.
  private static <T> List<Slot> one(Class<T> javaType, Supplier<T> getter, Consumer<T> setter) {
    return List.of(
        new Slot(javaType, getter::get, value -> setter.accept((T) requireNonNull(value))));
  }

  private static Stream<Slot> of(Writable owner, Field field) {
    field.setAccessible(true);
    Class<?> type = field.getType();
    if (JavaValues.isScalar(type)) {
      return Stream.of(new Slot(type, () -> get(owner, field), value -> set(owner, field, value)));
    }
    Object array = get(owner, field);
    if (array == null || !type.isArray() || !JavaValues.isScalar(type.componentType())) {
      throw OspreyException.unsupported(
              "the field %s of %s".formatted(field.getName(), owner.getClass().getName()))
          .withHint(
              "A field is a primitive, a String, a byte[], or an array of those that the constructor allocates.");
    }
    return IntStream.range(0, Array.getLength(array))
        .mapToObj(
            i ->
                new Slot(
                    type.componentType(),
                    () -> element(get(owner, field), i),
                    value -> Array.set(get(owner, field), i, value)));
  }

  private static @Nullable Object element(@Nullable Object array, int index) {
    return array == null || index >= Array.getLength(array) ? null : Array.get(array, index);
  }

  private static @Nullable Object get(Writable owner, Field field) {
    try {
      return field.get(owner);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }

  private static void set(Writable owner, Field field, @Nullable Object value) {
    try {
      field.set(owner, value);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }
}
