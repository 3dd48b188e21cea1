package learn

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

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
	"noise": {
		{`field(noises.noise(-8, octave_count=2)) - 0.25`, right},
		{`-0.3 - densities.noise(swell, 0.25, 0)`, right},
		{`field(swell) - 0.3`, "A lower `base_octave` makes them larger"},
		{`field(noises.noise(-11)) - 0.3`, "more than 200 blocks across"},
		{`field(noises.noise(-7))`, "Subtract a larger number"},
		{`field(noises.noise(-7)) - 0.6`, "Subtract less"},
		{`densities.noise(noises.noise(-7), 1, 1) - 0.3`, "changes with the height"},
		{`swell`, "has the type `noise`"},
	},
	"density": {
		{`densities.clamp(66 + 16 * swell, 61, 72) - Y`, right},
		{`densities.min(densities.max(hills / 100, 60.5 - Y), 71.5 - Y)`, right},
		{`hills`, "There is rock at y 72"},
		{`densities.max(hills, 72 - Y)`, "`min` cuts rock away"},
		{`densities.min(hills, 72 - Y)`, "a gap at y 60"},
		{`densities.clamp(66 + 16 * swell, 60, 72) - Y`, "exactly 0 is not rock"},
		{`densities.clamp(66 + 16 * swell, 61, 71) - Y`, "71, 0) it has no rock"},
	},
	"biomes": {
		{`biome_sources.multi_noise(biomes=[suits(b, temperature=[0.2, 2], humidity=h) for b, h in [("jungle", [0.1, 2]), ("desert", [-2, 0.1])]] + [snow, plains])`, right},
		{`[snow, plains, desert, suits("jungle", temperature=[0.2, 1], humidity=[0.1, 1])]`, "`desert` and `jungle` are equally near"},
		{`[snow, plains, desert]`, "the nearest entry is `desert`, and `jungle` is wanted"},
		{`[snow, plains, suits("desert", temperature=[0.2, 1], humidity=[-1, 0.1]), suits("jungle", humidity=[0.1, 1])]`, "only `plains` should be there"},
		{`[snow, plains, desert, ocean]`, "Leave `minecraft:ocean` out"},
		{`biome_sources.fixed("jungle")`, "Give a list of entries"},
	},
	"surfaces": {
		{`when([sand, when(topmost(1), [when(materials.y_above(74, 0, False), "snow_block"), "grass_block"]), soil])`, right},
		{`[when(materials.y_above(75, 0, True), topmost(1), "snow_block"), sand, grass, soil]`, right},
		{`[sand, grass, when(materials.y_above(74, 0, False), topmost(1), "snow_block"), soil]`, "come before the grass"},
		{`[when(materials.y_above(74, 0, False), "snow_block"), sand, grass, soil]`, "at y 74, which is 1 under the top"},
		{`[when(high, topmost(1), "snow_block"), sand, grass, soil]`, "`snow_block` at y 68"},
		{`[when(materials.y_above(74, 0, False), topmost(1), "snow_block"), grass, soil]`, "Keep `sand`"},
	},
	"caves": {
		{`densities.min(rock, cheese + densities.clamp((16 - rock) / 4, 0, 2))`, right},
		{`densities.range_choice(rock, -1000, 6, rock, cheese)`, right},
		{`densities.min(rock, cheese)`, "in the top 6 blocks"},
		{`densities.min(rock, densities.max(cheese, Y - 66))`, "must follow the hills"},
		{`densities.max(cheese, 8 - rock)`, "rock in the sky"},
		{`rock`, "a cave has been filled"},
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

func TestLessons(t *testing.T) {
	for _, lesson := range readCourse(t) {
		t.Run(lesson.Name, func(t *testing.T) {
			t.Parallel()
			if len(attempts[lesson.Name]) == 0 {
				t.Error("the lesson has no wrong answers to try")
			}
			tryAttempts(t, lesson)
		})
	}
}

// tryAttempts gives one answer after another in one sitting, as at the prompt, and last the solution.
func tryAttempts(t *testing.T, lesson *Lesson) {
	var out, warnings strings.Builder
	tutor := &Tutor{Config: builtins.Config{Stdout: &out, Stderr: &warnings}}
	s, err := tutor.sit(t.Context(), lesson, &out)
	if err != nil {
		t.Fatal(err)
	}
	if err := s.skim(t.Context()); err != nil {
		t.Fatal(err)
	}
	for _, a := range append(slices.Clone(attempts[lesson.Name]), attempt{"None\n" + s.Solution, right}) {
		out.Reset()
		if _, err := s.session.Eval(t.Context(), interp.Script{Name: "<answer>", Source: "answer = " + a.answer}); err != nil {
			t.Fatalf("%s: %v", a.answer, err)
		}
		accepted, err := tutor.tell(t.Context(), s)
		got := strings.Join(strings.Fields(out.String()), " ")
		if err != nil || !strings.Contains(got, a.feedback) || accepted != (a.feedback == right) {
			t.Errorf("%s: got %v, %v and %q, want %q", a.answer, accepted, err, got, a.feedback)
		}
	}
	if warnings.Len() > 0 {
		t.Errorf("got the warnings %q", warnings.String())
	}
}

func TestEveryLessonHasAPicture(t *testing.T) {
	drawing := regexp.MustCompile(`\b(show|chart|map)\(`)
	for _, lesson := range readCourse(t) {
		draws := func(p Page) bool {
			return slices.ContainsFunc(p.Statements, func(s Statement) bool { return drawing.MatchString(s.Source) })
		}
		if !slices.ContainsFunc(lesson.Pages, draws) {
			t.Errorf("%s has no picture", lesson.Name)
		}
	}
}

func TestCodeFitsEightyColumns(t *testing.T) {
	for _, lesson := range readCourse(t) {
		for _, page := range lesson.Pages {
			for _, statement := range page.Statements {
				for line := range strings.SplitSeq(statement.Source, "\n") {
					if len(">>> "+line) > 80 {
						t.Errorf("%s:%d: too long: %s", lesson.File, statement.Line, line)
					}
				}
			}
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

// Pinned: the hzsh that had ten lessons wrote this file, when they were all finished.
func TestProgressOfTenLessonsOpensWhole(t *testing.T) {
	const ten = `{"format":1,"finished":["chains","streams","providers","heightmaps","predicates","ores","trees","selectors","order","shipping"`
	path := filepath.Join(t.TempDir(), "learn.json")
	if err := os.WriteFile(path, []byte(ten+"]}\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	tutor := &Tutor{Course: readCourse(t), Progress: Progress(path), Config: builtins.Config{Stdout: &out, Stderr: &out}}
	if err := tutor.Progress.finish(tutor.List().Name); err != nil {
		t.Fatal(err)
	}
	list := out.String()
	for i, name := range strings.Fields("streams providers chains heightmaps predicates ores trees selectors order shipping") {
		if !regexp.MustCompile(fmt.Sprintf(`(?m)^ +%d .* %s +done$`, i+1, name)).MatchString(list) {
			t.Errorf("want lesson %d, %s, done in:\n%s", i+1, name, list)
		}
	}
	if after, _ := os.ReadFile(path); string(after) != ten+`,"noise"]}`+"\n" {
		t.Errorf("after the next lesson the file is %s", after)
	}
}
