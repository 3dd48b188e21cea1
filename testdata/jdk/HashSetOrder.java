import java.util.HashSet;
import java.util.Iterator;
import java.util.Random;
import java.util.Set;

/**
 * Prints hashset.txt: what java.util.HashSet does with seeded runs of additions and removals.
 * The test in worldgen/internal/hashset replays each line.
 */
public class HashSetOrder {
    /** Hashes as a block position does. Like one, it is not Comparable to its own class. */
    record Pos(int x, int y, int z) {
        @Override
        public int hashCode() {
            return x + 31 * y + 961 * z;
        }
    }

    public static void main(String[] args) {
        System.out.println("# seed steps side stride pop% size digest next");
        int seed = 0;
        for (int steps : new int[] {12, 40, 150, 600, 3000}) {
            for (int side : new int[] {3, 6, 20}) {
                // A stride that is a power of two crowds the buckets into trees. Sides under 31
                // keep hashes distinct, for Java breaks a tie in a way that cannot be repeated.
                for (int stride : new int[] {1, 16, 64, 512}) {
                    for (int popPercent : new int[] {0, 20, 45}) {
                        run(seed++, steps, side, stride, popPercent);
                    }
                }
            }
        }
    }

    static void run(int seed, int steps, int side, int stride, int popPercent) {
        Random random = new Random(seed);
        int origin = random.nextInt(60_000_000) - 30_000_000;
        Set<Pos> set = new HashSet<>();
        int digest = 0;
        for (int step = 0; step < steps; step++) {
            if (random.nextInt(100) < popPercent && !set.isEmpty()) {
                Iterator<Pos> iterator = set.iterator();
                digest = 31 * digest + iterator.next().hashCode();
                iterator.remove();
            } else {
                int x = random.nextInt(side) * stride;
                int y = random.nextInt(side) * stride;
                int z = random.nextInt(side) * stride;
                digest = 31 * digest + (set.add(new Pos(origin + x, y, z - origin)) ? 1 : 0);
            }
        }
        for (Pos pos : set) {
            digest = 31 * digest + pos.hashCode();
        }
        System.out.printf("%d %d %d %d %d %d %d %d%n",
                seed, steps, side, stride, popPercent, set.size(), digest, random.nextInt());
    }
}
