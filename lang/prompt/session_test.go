package prompt

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"hzsh/lang/builtins"
	"hzsh/lang/interp"
	"hzsh/runtime/console"
	"hzsh/runtime/workspace"
	"hzsh/testdata/reference"
	"hzsh/worldgen/hostfs"
)

// sitting is a session at a prompt, with what it has shown.
type sitting struct {
	*builtins.Session
	t   *testing.T
	out *strings.Builder
}

func sit(t *testing.T, vanilla string) sitting {
	out := new(strings.Builder)
	return sitting{builtins.NewSession(builtins.Config{Stdout: out, Data: workspace.Options{Vanilla: vanilla}}), t, out}
}

// try returns what an input shows, and its error.
func (s sitting) try(input string) (string, error) {
	s.out.Reset()
	err := Evaluate(s.t.Context(), s.Session, interp.Script{Name: "<input>", Source: input}, s.out)
	return s.out.String(), err
}

func (s sitting) enter(input string) string {
	s.t.Helper()
	shown, err := s.try(input)
	if err != nil {
		s.t.Fatalf("%s: %v", input, err)
	}
	return shown
}

// The expected output of each script is what the prompt showed. No value is a string, which print leaves unquoted.
func TestSavedScriptDoesWhatWasTyped(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("lib.star", []byte("seven = 7"), 0o644); err != nil {
		t.Fatal(err)
	}
	for _, inputs := range [][]string{
		{"def f(): return world.seed", "f()", "world = worlds.preset('hills', seed = 3)", "f()"},
		{"1 + 1", "print(9)", "_ * 2", "x = _", "[_, x]", "1, 2", "()"},
		{"a = [1, 2]; a[0]  # größe # first", "a[:1] # and", "# above\nb = {'#': 3}\nb['#']\n# below"},
		{"y = 2; 1 // 0; y = 3", "oops", "def g(): return typo", "g()", "def g(): return y", "g()"},
		{"load('lib.star', 'seven')", "load('@std/text.star', 'bar')", "seven + len(bar(1, 1, 4))"},
		{"for i in range(3):\n    print(i)\n", "if i:\n\tprint([i,\n  i])\nelse: pass", "f = lambda: max(i, 5)", "f()", "max = min", "f()"},
		{"def f(): return _ + 1", "1", "f()", "[0 for _ in range(2)]", "5", "f()"},
		{"len(files.read(files.beside('lib.star')))"},
		{"for i in range(3):\n    world = world.fork()\n    world.set((i, 80, 0), 'stone')\n", "world.count((0, 80, 0), (3, 80, 0))['minecraft:stone']"},
		{
			"gold = features.simple_block('gold_block')",
			"world.place(gold, at = (0, 80, 0)).save_test('lab_test.star', name = 'one')",
			"for x in (1, 2): world.place(gold, at = (x, 80, 0)).save_test('lab_test.star', name = 'n%d' % x)",
			"world.count((0, 80, 0), (3, 80, 0))['minecraft:gold_block']",
		},
	} {
		typed := sit(t, "none")
		want := ""
		for _, input := range inputs {
			shown, _ := typed.try(input)
			want += shown
		}
		typed.enter("help()")
		typed.enter("save_script('saved/lab.star', overwrite = True)")
		script, err := interp.ReadScript(hostfs.Disk, filepath.Join("saved", "lab.star"))
		if err != nil {
			t.Fatal(err)
		}
		again := sit(t, "none")
		if _, err := again.Run(t.Context(), script); err != nil || again.out.String() != want {
			t.Errorf("got %q, %v; want %q from:\n%s", again.out, err, want, script.Source)
		}
		for _, comment := range regexp.MustCompile(`# \w+`).FindAllString(strings.Join(inputs, "\n"), -1) {
			if !strings.Contains(script.Source, comment) {
				t.Errorf("the comment %q is missing from:\n%s", comment, script.Source)
			}
		}
	}
}

func TestSavingAScriptLosesNoEdit(t *testing.T) {
	t.Chdir(t.TempDir())
	s := sit(t, "none")
	s.enter("save_script('lab.star')")
	if _, err := s.try("for i in (1, 0): x = 1 // i"); err == nil {
		t.Fatal("the loop did not fail")
	}
	s.enter("save_script('lab.star')") // its own file
	saved, _ := os.ReadFile("lab.star")
	if !strings.Contains(string(saved), "\n# for i in (1, 0):") {
		t.Errorf("want the loop as a comment in:\n%s", saved)
	}
	edited := string(saved) + "print('mine')\n"
	if err := os.WriteFile("lab.star", []byte(edited), 0o644); err != nil {
		t.Fatal(err)
	}
	_, err := s.try("save_script('lab.star')")
	if now, _ := os.ReadFile("lab.star"); err == nil || string(now) != edited {
		t.Errorf("got %v and %q, want a refusal and the edited file", err, now)
	}
}

func TestAFailureThatChangedSomethingStaysAsAComment(t *testing.T) {
	t.Chdir(t.TempDir())
	for input, stays := range map[string]bool{
		"world.place(gold, at = (0, 80, 0)).chnages":           true,
		"[world.set((0, 80, 0), b) for b in ('dirt', 'drit')]": true,
		"if True: a = 1; 1 // 0":                               true,
		"stream.next_int() + 'text'":                           true,
		"packs.new('lab').add('gold', gold).tpye":              true,
		"packs.use() + 1":                                      true,
		"world.place(gold, at = 3)":                            false,
		"world.fork().get((0, 0, 0)).nmae":                     false,
		"a = modifiers.count(2) | modifiers.in_sqare()":        false,
	} {
		s := sit(t, "none")
		s.enter("gold, stream = features.simple_block('gold_block'), streams.legacy(1)")
		if _, err := s.try(input); err == nil {
			t.Fatalf("%s did not fail", input)
		}
		s.enter("save_script('lab.star', overwrite = True)")
		if saved, _ := os.ReadFile("lab.star"); strings.Contains(string(saved), "# "+input) != stays {
			t.Errorf("%s: want a comment: %t, in:\n%s", input, stays, saved)
		}
	}
}

func TestAListingOfASessionCanBePasted(t *testing.T) {
	for listing, want := range map[string]string{
		">>> x = 1\n": "x = 1\n",
		"    >>> x\n    1\n    ... and 3 more\n    >>> y\n":      "x\ny\n",
		">>> for i in a:\n...     print(i)\n...\n  out\n>>> b\n": "for i in a:\n    print(i)\n\nb\n",
		">>> f(\n1)\n":    "f(\n1)\n",
		"s = (\n>>> x)\n": "s = (\n>>> x)\n",
	} {
		if got := AsTyped(listing); got != want {
			t.Errorf("%q: got %q, want %q", listing, got, want)
		}
	}
}

func TestOverviewFitsAScreenAndItsAdviceWorks(t *testing.T) {
	check := func(t *testing.T, vanilla string) {
		s := sit(t, vanilla)
		lines := strings.Split(s.enter("help"), "\n")
		if len(lines) > 23 || lines[0] != "Three things to try" {
			t.Errorf("got %d lines, of which the first is %q", len(lines), lines[0])
		}
		for i, line := range lines {
			if console.Width(line) >= 80 {
				t.Errorf("too wide: %s", line)
			}
			cells := regexp.MustCompile(`\s\s+`).Split(strings.TrimSpace(line), -1)
			if 1 <= i && i <= 3 && strings.Count(s.enter(cells[0]), "\n") < 5 {
				t.Errorf("%s shows next to nothing", cells[0])
			}
			if 6 <= i && i <= 11 {
				for name := range strings.SplitSeq(cells[1], ", ") {
					s.enter(name + "?")
				}
			}
		}
	}
	t.Run("without game data", func(t *testing.T) { check(t, "none") })
	t.Run("with game data", func(t *testing.T) { check(t, reference.Path(t, "vanilla/26.3")) })
}

func TestLargeValuesShowASummary(t *testing.T) {
	s := sit(t, "none")
	s.enter(`load("@std/biomes.star", "biome")`)
	s.enter(`pack = packs.new("lab")`)
	s.enter(`ores = [pack.add("ore_%d" % i, modifiers.count(i) | features.no_op()) for i in range(40)]`)
	for input, want := range map[string]string{
		`pack.add("mine", biome(underground_ores = ores))`: `(?s)^biome lab:mine\n.* 6 underground_ores +lab:ore_0, .* and \d+ more\n.*print\(_\) shows all of it.\n$`,
		"ores[3]":           `^modifiers.count\(3\) \| features.no_op\(\)\n$`,
		"list(range(5000))": `(?s)^\[\n +0, 1, .*a list of 5,000 items. print\(_\) shows the rest.\n$`,
		`{"files": ["a long name for file number %d" % i for i in range(50)], "last": 1}`: `(?s)number 0",.*\.\.\.\n    \],\n    "last": 1\n}\nprint`,
	} {
		if got := s.enter(input); !regexp.MustCompile(want).MatchString(got) || strings.Count(got, "\n") > 20 {
			t.Errorf("%s: got\n%swant a few lines that match %s", input, got, want)
		}
	}
}

func TestAdviceOnAssigningToAFieldWorks(t *testing.T) {
	s := sit(t, "none")
	s.enter(`load("@std/tree.star", "tree")`)
	s.enter(`oak, log = tree("oak").feature, blocks.get("oak_log")`)
	s.enter(`placed = modifiers.count(ints.uniform(1, 2)) | oak`)
	_, err := s.try("oak.trunk_placer.base_height *= 1 + 1")
	if want := `{"trunk_placer.base_height": oak.trunk_placer.base_height * (1 + 1)}`; err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want the advice %s", err, want)
	}
	for path, value := range map[string]string{
		"oak.ignore_vines": "False", "oak.trunk_placer.base_height": "9", "placed.placement[0].count.max_inclusive": "5", "log.axis": `"x"`,
	} {
		_, err := s.try(path + " = " + value)
		if err == nil {
			t.Fatalf("%s was assigned", path)
		}
		_, advice, _ := strings.Cut(err.Error(), "\n    ")
		s.enter(advice)
		read := strings.Replace(path, "log.axis", `log.properties["axis"]`, 1)
		if got := s.enter(read); got != value+"\n" {
			t.Errorf("after %s, %s is %s", advice, path, got)
		}
	}
}

func TestAnEditThatWouldBeLostIsRefused(t *testing.T) {
	s := sit(t, "none")
	s.enter("placed = modifiers.count(1) | features.no_op()")
	for _, edit := range []string{"placed.placement[0] = modifiers.count(2)", "placed.placement.append(modifiers.in_square())"} {
		if _, err := s.try(edit); err == nil || !strings.Contains(err.Error(), "placed = placed.replace(placement = ") {
			t.Errorf("%s: got %v, want advice", edit, err)
		}
	}
	s.enter("steps = placed.placement")
	s.enter("steps.append(modifiers.in_square())")
	s.enter(`placed.to_json()["feature"] = 1`)
}

func TestThePromptShowsWhatPrintWouldOfABlocksStory(t *testing.T) {
	s := sit(t, reference.Path(t, "vanilla/26.3"))
	const why = "worlds.generate(0).why((0, 0, 0))"
	if got, want := s.enter(why), s.enter("print("+why+")"); got != want || !strings.Contains(got, "fill") {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}
