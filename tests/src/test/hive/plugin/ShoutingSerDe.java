import java.util.Locale;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;

/// Reads delimited text in upper case.
public class ShoutingSerDe extends LazySimpleSerDe {
  public ShoutingSerDe() throws SerDeException {}

  @Override
  public Object doDeserialize(Writable line) throws SerDeException {
    return super.doDeserialize(new Text(line.toString().toUpperCase(Locale.ROOT)));
  }
}
