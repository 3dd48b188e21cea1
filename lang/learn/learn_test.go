package learn

import (
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"hzsh/lang/builtins"
	"hzsh/lang/interp"
)

// Expected values are specified by the task of each lesson.

// An attempt is an answer, and part of what the learner should be told.
type attempt struct{ answer, feedback string }

const right = "Right."

// attempts are mistakes that learners make, and right answers that differ from the solution.
var attempts = map[string][]attempt{
	"streams": {
		{`world.place(gold, chunk=(2, 3)).changes[0][0][::2]`, right},
		{`world.place(gold, chunk=(2, 3)).changes[0][0]`, "Give two numbers"},
		{`[n % 16 for n in world.place(gold, chunk=(2, 3)).changes[0][0][::2]]`, "Add where that corner is"},
		{`[(32 + s, 48 + e) for r in [streams.decoration(42, (2, 3))] for e, s in [(r.next_int(16), r.next_int(16))]][0]`, "the first draw is for x"},
		{`(99, 99)`, "not in chunk (2, 3)"},
		{`(32, 48)`, "in the right chunk"},
		{`("a", "b")`, "Trying it out failed"},
		{`7`, "has the type `int`"},
	},
	"providers": {
		{`ints.weighted_list([(0, 9), (4, 1), (5, 1), (6, 1)])`, right},
		{`ints.uniform(0, 6)`, "It can give 1"},
		{`ints.weighted_list([(0, 3), (4, 1), (5, 1), (6, 1)])`, "0 in 50.0% of chunks"},
	},
	"chains": {
		{`m.count(ints.weighted_list([(0, 3), (12, 1)])) | m.in_square() | m.heightmap("OCEAN_FLOOR") | poppy`, right},
		{`thinned`, "about 100 should"},
		{`crowded`, "more than one poppy"},
		{`m.rarity_filter(4) | m.count(12) | m.in_square() | poppy`, "No poppy grew"},
		{`m.rarity_filter(4) | thinned.replace(placement=meadow.placement[:1] + meadow.placement)`, "12 are wanted"},
		{`m.rarity_filter(4) | m.count(12)`, "modifiers and then a feature"},
	},
	"heightmaps": {
		{`shade | m.heightmap("WORLD_SURFACE_WG") | fern`, right},
		{`shade | m.heightmap("OCEAN_FLOOR") | fern`, "No fern grew"},
		{`shade | m.height_range(70) | fern`, "not on a hill"},
	},
	"predicates": {
		{`p.all_of([is_air, p.has_sturdy_face("down", offset=(0, 1, 0)), p.matching_block_tag("air", offset=(0, -1, 0))])`, right},
		{`is_air`, "`air` above and `air` below, it says yes"},
		{`p.all_of([is_air, p.solid(offset=(0, 1, 0))])`, "`stone` below, it says yes"},
		{`p.all_of([p.matching_blocks("air"), p.solid(offset=(0, 1, 0))])`, "which the tag `air` includes"},
	},
	"ores": {
		{`heights.trapezoid(100, 600)`, right},
		{`heights.trapezoid(100, 319)`, "stops growing likelier at y 209"},
		{`heights.uniform(100, 319)`, "stops growing likelier at y 100"},
		{`depth`, "lowest height is -144"},
	},
	"trees": {
		{`plain.replace(trunk_placer=trees.straight_trunk_placer(8, 1, 1), foliage_placer=trees.fancy_foliage_placer(3, 1, 4))`, right},
		{`wide`, "7 steps from a log"},
		{`plain`, "Raise the radius"},
		{`plain.replace(foliage_placer=trees.blob_foliage_placer(3, 0, 3))`, "trunks of [5, 6, 7] logs"},
	},
	"selectors": {
		{`features.random_selector([(0.33, daisy), (0.5, poppy)], allium)`, right},
		{`features.random_selector([(1 / 3, poppy), (1 / 3, allium)], daisy)`, "`allium` gets 22%"},
		{`features.simple_random_selector([poppy, allium, daisy])`, "this task is about"},
	},
	"order": {
		{`biome(fluid_springs=[alliums], vegetal_decoration=[poppies, daisies])`, right},
		{`biome(vegetal_decoration=[poppies, alliums, daisies])`, "`oxeye_daisy` moved"},
		{`biome(vegetal_decoration=[poppies, daisies])`, "No `allium` grew"},
	},
	"shipping": {
		{`pack`, "no placed feature `mine:melons`"},
		{`packs.new("mine"); answer.add("melons", melons)`, "no biome `mine:farm`"},
		{`packs.new("mine"); answer.add("melons", melons); answer.add("farm", biome())`, "does not list"},
		{`packs.new("mine"); answer.add("farm", biome(lakes=[answer.add("melons", melons)]))`, "floating"},
		{`packs.new("mine"); answer.add("farm", biome(lakes=[answer.add("melons", on_surface(9) | single("melon"))]))`, "want 2 to 6"},
	},
}

func readCourse(t *testing.T) Course {
	t.Helper()
	course, err := Read(os.DirFS("../../examples"))
	if err != nil || len(course) == 0 {
		t.Fatalf("got %d lessons, %v", len(course), err)
	}
	return course
}

// output returns what a tutor writes during fn.
func output(t *testing.T, fn func(*Tutor) error) string {
	t.Helper()
	var out, warnings strings.Builder
	if err := fn(&Tutor{Config: builtins.Config{Stdout: &out, Stderr: &warnings}}); err != nil || warnings.Len() > 0 {
		t.Fatalf("got %v, and the warnings %q", err, warnings.String())
	}
	return out.String()
}

func TestLessons(t *testing.T) {
	for _, lesson := range readCourse(t) {
		t.Run(lesson.Name, func(t *testing.T) {
			t.Parallel()
			if len(attempts[lesson.Name]) == 0 {
				t.Error("the lesson has no wrong answers to try")
			}
			solution := output(t, func(tutor *Tutor) error { return tutor.Solve(t.Context(), lesson) })
			all := append(slices.Clone(attempts[lesson.Name]), attempt{"None\n" + solution, right})
			for _, a := range all {
				var accepted bool
				got := output(t, func(tutor *Tutor) (err error) {
					accepted, err = tutor.Check(t.Context(), lesson, interp.Script{Name: "<answer>", Source: "answer = " + a.answer})
					return err
				})
				if got = strings.Join(strings.Fields(got), " "); !strings.Contains(got, a.feedback) || accepted != (a.feedback == right) {
					t.Errorf("%s: got %v and %q, want %q", a.answer, accepted, got, a.feedback)
				}
			}
		})
	}
}

func TestEveryLessonHasAPicture(t *testing.T) {
	for _, lesson := range readCourse(t) {
		draws := func(p Page) bool {
			code := strings.Join(p.Statements, "\n")
			return strings.Contains(code, "show(") || strings.Contains(code, "chart(")
		}
		if !slices.ContainsFunc(lesson.Pages, draws) {
			t.Errorf("%s has no picture", lesson.Name)
		}
	}
}

func TestMalformedLessons(t *testing.T) {
	for source, want := range map[string]string{
		"x = 1":                           "got no docstring",
		"'T'\n# Task.\nx = 1":             "fewer than two comments",
		"'T'\n# Page.\n1\n# Task.\nx = 1": "want WANT, HINTS",
	} {
		course, err := Read(fstest.MapFS{"lessons/01_x.star": {Data: []byte(source)}})
		if err == nil {
			err = (&Tutor{Config: builtins.Config{Stdout: io.Discard}}).Print(t.Context(), course[0])
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", source, err, want)
		}
	}
}

func TestProgressKeepsWhatItCannotRead(t *testing.T) {
	for _, text := range []string{`{"format": 2, "finished": ["x"]}`, "{"} {
		path := filepath.Join(t.TempDir(), "learn.json")
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		err := Progress(path).finish("streams")
		if after, _ := os.ReadFile(path); err == nil || string(after) != text {
			t.Errorf("%s: got %v, and the file became %s", text, err, after)
		}
	}
}
