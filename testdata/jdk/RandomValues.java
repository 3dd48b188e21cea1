import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/** Prints the values quoted in worldgen/random/stream_test.go. */
public class RandomValues {
    public static void main(String[] args) {
        Random random = new Random(42);
        List<Integer> ints = new ArrayList<>();
        for (int i = 0; i < 8; i++) {
            ints.add(random.nextInt(3 << 29));
        }
        System.out.println("bounded ints " + ints);
        List<Integer> items = new ArrayList<>(List.of(0, 1, 2, 3, 4, 5, 6, 7));
        Collections.shuffle(items, random);
        System.out.println("shuffle " + items);
        System.out.println("next long " + random.nextLong());

        for (String text : List.of("9223372036854775808", "Glacier", "\u00e9\ud83c\udf32")) {
            System.out.println("hash " + text.hashCode());
        }
        int x = 100_000, z = -70_000;
        long slime = 42L + x * x * 4987142 + x * 5947611 + z * z * 4392871L + z * 389711;
        System.out.println("slime " + (slime ^ 987234911L));
        long salted = Integer.MAX_VALUE * 341873128712L + z * 132897987541L + 42 - 5;
        System.out.println("salted " + new Random(salted).nextLong());

        long digest = 0;
        random = new Random(7);
        for (int i = 0; i < 100_000; i++) {
            double nearOne = 1 + Math.scalb(random.nextDouble() - 0.5, -random.nextInt(30));
            double anywhere = Double.longBitsToDouble(Math.floorMod(random.nextLong(), 0x7ffL << 52));
            for (double d : new double[] {StrictMath.log(nearOne), StrictMath.log(anywhere), random.nextGaussian()}) {
                digest = 31 * digest + Double.doubleToLongBits(d);
            }
        }
        System.out.println("logarithms " + digest);
    }
}
