import java.util.Random;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import java.util.random.RandomGeneratorFactory;

/** Prints streams.txt: on each line a source, a seed, a call, and what eight such calls returned. */
public class Streams {
    /** Opens up Random.next. */
    static class Bits extends Random {
        Bits(long seed) { super(seed); }
        int bits(int n) { return next(n); }
    }

    static void print(String source, long seed, String call, Supplier<Object> draw) {
        StringBuilder line = new StringBuilder(source + " " + seed + " " + call);
        for (int i = 0; i < 8; i++) {
            line.append(" ").append(draw.get());
        }
        System.out.println(line);
    }

    public static void main(String[] args) {
        for (long seed : new long[] {0, -1, 42, Long.MIN_VALUE}) {
            Bits r = new Bits(seed);
            print("legacy", seed, "int", r::nextInt);
            for (int bound : new int[] {1, 16, 17, 1 << 30, (1 << 30) + 1, Integer.MAX_VALUE}) {
                print("legacy", seed, "int:" + bound, () -> r.nextInt(bound));
            }
            for (int bits : new int[] {0, 1, 31, 33, 48, 49, -1}) {
                print("legacy", seed, "bits:" + bits, () -> r.bits(bits));
            }
            print("legacy", seed, "float", () -> Float.floatToIntBits(r.nextFloat()));
            print("legacy", seed, "double", () -> Double.doubleToLongBits(r.nextDouble()));
            print("legacy", seed, "bool", () -> r.nextBoolean() ? 1 : 0);
            print("legacy", seed, "gaussian", () -> Float.floatToIntBits((float) r.nextGaussian()));
            print("legacy", seed, "long", r::nextLong);

            RandomGenerator x = RandomGeneratorFactory.of("Xoroshiro128PlusPlus").create(seed);
            print("xoroshiro", seed, "long", x::nextLong);
        }
    }
}
