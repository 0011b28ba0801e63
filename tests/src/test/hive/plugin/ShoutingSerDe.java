import java.util.Locale;
import java.util.Properties;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;

/// Reads delimited text in upper case, once it is initialised as Hive 3 would do it.
public class ShoutingSerDe extends LazySimpleSerDe {
  private boolean shouts;

  public ShoutingSerDe() throws SerDeException {}

  public void initialize(Configuration configuration, Properties table) throws SerDeException {
    initialize(configuration, table, null);
    shouts = true;
  }

  @Override
  public Object doDeserialize(Writable line) throws SerDeException {
    return super.doDeserialize(shouts ? new Text(line.toString().toUpperCase(Locale.ROOT)) : line);
  }
}
