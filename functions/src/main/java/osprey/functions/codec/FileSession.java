package osprey.functions.codec;

import java.time.ZoneId;
import osprey.spi.session.NameLookup;
import osprey.spi.session.SessionContext;

/// The session as a data file sees it: the time zone is the user's, but values are always written
/// in the default styles, so that anyone can read them back.
final class FileSession extends DefaultSession {
  private final SessionContext session;

  FileSession(SessionContext session) {
    this.session = session;
  }

  @Override
  public ZoneId timeZone() {
    return session.timeZone();
  }

  @Override
  public long transactionStart() {
    return session.transactionStart();
  }

  @Override
  public NameLookup names() {
    return session.names();
  }
}
