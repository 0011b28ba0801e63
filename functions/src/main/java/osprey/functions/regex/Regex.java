package osprey.functions.regex;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;
import osprey.spi.memory.Heap;
import osprey.spi.session.SessionContext;
import osprey.spi.value.Bytes;

/// A compiled regular expression. It belongs to one thread.
public final class Regex {
  /// Java's matcher recurses for each repetition of a group. This is room for 100,000 or more.
  private static final long DEEP_STACK_BYTES = 128 << 20;

  /// An automaton costs about as much to make as this many searches without one.
  private static final int SEARCHES_BEFORE_AUTOMATON = 64;

  /// Matches anywhere, and asks the text for its length. Groups that match nothing can backtrack
  /// for ever without reading a character.
  static final String CANCEL_POINT = "(?=)";

  private final Matcher matcher;
  private final Preference preference;

  /// Until an automaton has been made of it.
  private @Nullable Shape shape;

  private @Nullable Automaton automaton;
  private long searches;

  /// Which of the matches at one position counts. Java takes the first that it finds, where
  /// PostgreSQL takes the longest or the shortest.
  enum Preference {
    /// The pattern is too simple for them to differ.
    FIRST_FOUND,
    LONGEST,
    SHORTEST
  }

  /// @param shape null if the pattern has none
  Regex(Pattern pattern, Preference preference, @Nullable Shape shape) {
    this.shape = shape;
    this.matcher = pattern.matcher("").useTransparentBounds(true).useAnchoringBounds(false);
    this.preference = preference;
  }

  /// @param flags PostgreSQL's letters, of which `g` is the caller's business
  public static Regex compile(String pattern, String flags) {
    return Translator.translate(pattern, Options.DEFAULT.with(flags));
  }

  public int groupCount() {
    return matcher.groupCount();
  }

  public boolean occursIn(Bytes text, SessionContext session) {
    if (automaton != null && text.length() > 0) {
      Automaton.Answer answer = automaton.occursIn(text);
      if (answer != Automaton.Answer.UNDECIDED) {
        return answer == Automaton.Answer.YES;
      }
      automaton = null;
    }
    session.checkCancelled();
    if (shape == null) {
      return guarded(
          () -> matcher.reset(new WatchedText(text.toString(), session::checkCancelled)).find());
    }
    try {
      if (++searches < SEARCHES_BEFORE_AUTOMATON && !shape.repeatsEdge(false)) {
        return matcher
            .reset(
                new WatchedText(
                    text.toString(),
                    () -> {
                      throw new LongSearch();
                    }))
            .find();
      }
    } catch (LongSearch | StackOverflowError _) {
      // The automaton does not backtrack.
    }
    automaton = Automaton.of(shape, matcher.pattern().flags());
    shape = null;
    return occursIn(text, session);
  }

  /// Up to `limit` matches that do not overlap, from the index `from` on.
  public List<MatchResult> matches(String text, int from, long limit, SessionContext session) {
    return guarded(
        () -> {
          matcher.reset(new WatchedText(text, session::checkCancelled));
          List<MatchResult> matches = new ArrayList<>();
          long itemsPerMatch = groupCount() + 2L;
          int at = from;
          while (matches.size() < limit && at <= text.length() && matcher.find(at)) {
            MatchResult match = preferred(text.length());
            matches.add(match);
            Heap.requireItems(matches.size() * itemsPerMatch);
            at = match.end();
            if (at == match.start()) {
              at = at < text.length() ? text.offsetByCodePoints(at, 1) : at + 1;
            }
          }
          return matches;
        });
  }

  /// Tries other ends for the match just found, for as long as more text could give one.
  @SuppressWarnings("JdkObsolete") // Whether more input could match is just what hitEnd tells.
  private MatchResult preferred(int length) {
    MatchResult best = matcher.toMatchResult();
    int start = best.start();
    if (preference == Preference.SHORTEST) {
      for (int end = start; end < best.end(); end++) {
        best = matcher.region(start, end).matches() ? matcher.toMatchResult() : best;
      }
    } else if (preference == Preference.LONGEST) {
      for (int end = best.end() + 1; end <= length; end++) {
        if (matcher.region(start, end).matches()) {
          best = matcher.toMatchResult();
        } else if (!matcher.hitEnd()) {
          break;
        }
      }
    }
    return best;
  }

  /// A search that overflows the stack starts again on a thread with a deeper one.
  private static <T> T guarded(Supplier<T> search) {
    try {
      return search.get();
    } catch (StackOverflowError overflow) {
      return onDeepStack(search);
    }
  }

  private static <T> T onDeepStack(Supplier<T> search) {
    Thread.Builder threads =
        Thread.ofPlatform().name("osprey-regex").daemon().stackSize(DEEP_STACK_BYTES);
    try {
      return CompletableFuture.supplyAsync(search, threads::start).join();
    } catch (CompletionException failure) {
      if (failure.getCause() instanceof StackOverflowError) {
        throw new OspreyException(
            SqlState.STATEMENT_TOO_COMPLEX,
            "a group of the regular expression repeats too many times in this text");
      }
      throw failure.getCause() instanceof OspreyException cancelled ? cancelled : failure;
    }
  }

  private static final class LongSearch extends RuntimeException {}

  /// Text that lets a long search be stopped.
  private static final class WatchedText implements CharSequence {
    private static final int READS_BETWEEN_CHECKS = 1 << 14;

    private final String text;
    private final Runnable check;
    private int reads;

    WatchedText(String text, Runnable check) {
      this.text = text;
      this.check = check;
    }

    @Override
    public char charAt(int index) {
      countRead();
      return text.charAt(index);
    }

    @Override
    public int length() {
      countRead();
      return text.length();
    }

    private void countRead() {
      if (++reads % READS_BETWEEN_CHECKS == 0) {
        check.run();
      }
    }

    @Override
    public CharSequence subSequence(int start, int end) {
      return text.substring(start, end);
    }

    @Override
    public String toString() {
      return text;
    }
  }
}
