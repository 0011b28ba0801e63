package osprey.server.session;

/// A time limit that is running.
interface Alarm {
  Alarm NONE = () -> {};

  void cancel();
}
