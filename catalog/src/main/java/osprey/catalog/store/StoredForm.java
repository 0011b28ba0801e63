package osprey.catalog.store;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.module.SimpleModule;
import java.io.IOException;
import java.io.UncheckedIOException;
import osprey.catalog.definition.Definition;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.type.Type;

/// Definitions as JSON. A type is stored as its oid and modifier, which PostgreSQL has fixed.
final class StoredForm {
  private record StoredType(int oid, int modifier) {}

  private static final class TypeWriter extends JsonSerializer<Type> {
    @Override
    public void serialize(Type type, JsonGenerator out, SerializerProvider provider)
        throws IOException {
      provider.defaultSerializeValue(new StoredType(type.oid(), type.modifier()), out);
    }
  }

  private static final class TypeReader extends JsonDeserializer<Type> {
    @Override
    public Type deserialize(JsonParser in, DeserializationContext context) throws IOException {
      StoredType stored = context.readValue(in, StoredType.class);
      return Type.ofOid(stored.oid()).orElseThrow().withModifier(stored.modifier());
    }
  }

  private static final ObjectMapper JSON =
      new ObjectMapper()
          .registerModule(
              new SimpleModule()
                  .addSerializer(Type.class, new TypeWriter())
                  .addDeserializer(Type.class, new TypeReader()));

  private StoredForm() {}

  static String write(Definition definition) {
    try {
      return JSON.writeValueAsString(definition);
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  static Definition read(long oid, String json) {
    try {
      return JSON.readValue(json, Definition.class);
    } catch (JsonProcessingException e) {
      // The cause would quote the definition, which may hold a password.
      throw new OspreyException(
          SqlState.DATA_CORRUPTED, "the stored definition of object " + oid + " is damaged");
    }
  }
}
