package main

import (
	"encoding/json"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strconv"
	"strings"
	"testing"

	"hzsh/runtime/output"
	"hzsh/testdata/reference"
)

// A twin is one operation, as a command and as a builtin. Each is the other's expected value.
type twin struct {
	command    string
	part       string // the keys and indices that lead to what the builtin returns; "" for all
	expression string
	flags      string // for both
	mustHave   string // in the JSON, so that two empty answers do not pass
}

// matchAsJSON gives a match of find() the form that the command's report has.
const matchAsJSON = `
def report(match):
    keys = [key for key in match if key not in ("run", "world", "tried") and match[key] != None]
    return {"format": 1, "tried": match["tried"], "match": {key: match[key] for key in keys} | {"seed": str(match["seed"])}}
`

var twins = []twin{{
	command:    "place trees_birch --world hills --biome birch_forest --seed 3 --chunk 1,-2",
	expression: `worlds.preset("hills", 3, "birch_forest").place("trees_birch", chunk = (1, -2))`,
	mustHave:   "birch_log",
}, {
	command:    "place brown_mushroom --feature --world flat --biome plains --at 4,70,4",
	expression: `worlds.preset("flat", biome = "plains").place(features.get("brown_mushroom"), at = (4, 70, 4))`,
	mustHave:   `"will_not_last":{"minecraft:brown_mushroom":1}`,
}, {
	command:    "place brown_mushroom --feature --at 5,70,5",
	expression: `find(features.get("brown_mushroom"), at = (5, 70, 5), chunks = 1, where = lambda run: run.placed)["run"]`,
	flags:      "--world flat --biome plains",
	mustHave:   `"will_not_last":{"minecraft:brown_mushroom":1}`,
}, {
	command:    "decorate --world hills --biome swamp --seed 7 --chunks 16",
	expression: `worlds.preset("hills", 7, "swamp").decorate(16, settle = True)`,
	mustHave:   "oak_log",
}, {
	command:    "decorate --world stone --biome plains --chunks 0..1,3..4 --step UNDERGROUND_ORES --step 8",
	expression: `worlds.preset("stone", biome = "plains").decorate("0..1,3..4", steps = ["UNDERGROUND_ORES", "8"], settle = True)`,
	mustHave:   "iron_ore",
}, {
	command:    "explain trees_birch --world hills --biome birch_forest --chunk 0,0",
	part:       "stages",
	expression: `worlds.preset("hills", biome = "birch_forest").place("trees_birch").funnel()["features"][0]["stages"]`,
	mustHave:   "in_square",
}, {
	command:    "stats seagrass_warm --chunks 8",
	expression: `stats("seagrass_warm", chunks = 8)`,
	mustHave:   "tall_seagrass",
}, {
	command:    "stats ore_gold --alone --precision 50% --chunks 27",
	expression: `stats("ore_gold", alone = True, precision = "50%", chunks = 27)`,
	mustHave:   `"precision":0.5`,
}, {
	command:    "stats oak kelp_cold --chunks 9 --chunk 5,5",
	expression: `stats(["oak", "kelp_cold"], chunks = 9, chunk = (5, 5))`,
	flags:      "--seed 11",
	mustHave:   `"from":[4,4]`,
}, {
	command:    "stats --block ancient_debris --block #gold_ores --chunks 16",
	expression: `stats(block = ["ancient_debris", "#gold_ores"], chunks = 16)`,
	flags:      "--dimension nether",
	mustHave:   "ore_gold_nether",
}, {
	command:    "stats ore_diamond --chunks 64",
	expression: `stats("ore_diamond", chunks = 64)`,
	flags:      "--world stone --biome desert",
	mustHave:   "diamond_ore",
}, {
	command:    "count SAVE --block #gold_ores --biome nether_wastes --dimension nether --chunks -40..0,-64..9",
	expression: `worlds.count("SAVE", block = "#gold_ores", biome = "nether_wastes", dimension = "nether", chunks = "-40..0,-64..9")`,
	mustHave:   `"minecraft:nether_wastes":`,
}, {
	command:    "find patch_pumpkin --where run.placed",
	expression: `report(find("patch_pumpkin", where = lambda run: run.placed))`,
	mustHave:   "hzsh place patch_pumpkin",
}, {
	command:    "find fossil_upper --seeds 1..500 --where run.placed",
	expression: `report(find("fossil_upper", seeds = range(1, 501), where = lambda run: run.placed))`,
	flags:      "--dimension overworld --height 384",
	mustHave:   "hzsh place fossil_upper",
}, {
	command:    "find --error --budget 50 --chunks 4",
	expression: `report(find(error = True, budget = 50, chunks = 4))`,
	mustHave:   "hzsh decorate",
}, {
	command:    "locate cherry_grove --seed 12345 --near 10,-20",
	part:       "match.pos",
	expression: `worlds.generate(12345).locate("cherry_grove", near = (10, -20))`,
	mustHave:   "-413",
}, {
	command:    "map --seed 12345 --near 100,-50 --radius 100 --spacing 8",
	expression: `worlds.generate(12345).map(near = (100, -50), radius = 100, spacing = 8)`,
	mustHave:   "dark_forest",
}, {
	command:    "map ore_gold_nether --radius 8",
	expression: `worlds.generate(0, "the_nether").map("ore_gold_nether", radius = 8)`,
	mustHave:   "nether_gold_ore",
}, {
	command:    "check PACKS/moorland --world flat --ignore unused",
	part:       "findings",
	expression: `packs.check("PACKS/moorland", world = "flat", ignore = ["unused"])`,
	mustHave:   "order-cycle",
}, {
	command:    "why 1104,69,-3489 --world SAVE",
	expression: `worlds.open("SAVE").why((1104, 69, -3489)).story()`,
	mustHave:   `"placed_nearby":["minecraft:trees_birch_and_oak_leaf_litter"]`,
}, {
	command:    "verify SAVE --chunks 1",
	expression: `worlds.verify("SAVE", chunks = 1)`,
	mustHave:   "deepslate_diamond_ore",
}, {
	command:    "uses patch_pumpkin",
	part:       "resources.0.routes",
	expression: `uses("patch_pumpkin")`,
	mustHave:   "vegetal_decoration",
}, {
	command:    "compare TRACES/1.jsonl TRACES/2.jsonl",
	expression: `traces.read("TRACES/1.jsonl").compare(traces.read("TRACES/2.jsonl"))`,
	mustHave:   `"same":false`,
}}

func TestCommandsAndBuiltinsGiveTheSameJSON(t *testing.T) {
	packs, traces := filepath.Join(repository, "testdata", "packs"), t.TempDir()
	save := filepath.ToSlash(reference.Path(t, "recorded/save-26.2"))
	withPaths := strings.NewReplacer("SAVE", save, "PACKS", filepath.ToSlash(packs), "TRACES", filepath.ToSlash(traces)).Replace
	for _, seed := range []string{"1", "2"} {
		out := filepath.Join(traces, seed+".jsonl")
		jsonOf(t, []string{"place", "oak", "--seed", seed, "--out", out, "--format", "json"})
	}
	for _, twin := range twins {
		t.Run(twin.command, func(t *testing.T) {
			t.Parallel()
			flags := strings.Fields(twin.flags)
			want := jsonOf(t, append(strings.Fields(withPaths(twin.command)+" --format json"), flags...))
			want = partOf(want, twin.part)
			script := matchAsJSON + "print(json.encode(" + withPaths(twin.expression) + "))"
			got := jsonOf(t, append([]string{"-c", script}, flags...))
			gotText, _ := json.Marshal(got)
			wantText, _ := json.Marshal(want)
			if !reflect.DeepEqual(got, want) {
				t.Errorf("the builtin gives\n%.2000s\nand the command\n%.2000s", gotText, wantText)
			}
			if !strings.Contains(string(wantText), twin.mustHave) {
				t.Errorf("got %.2000s, want it to have %s", wantText, twin.mustHave)
			}
		})
	}
}

func partOf(value any, path string) any {
	for step := range strings.FieldsFuncSeq(path, func(r rune) bool { return r == '.' }) {
		if i, err := strconv.Atoi(step); err == nil {
			value = value.([]any)[i]
		} else {
			value = value.(map[string]any)[step]
		}
	}
	return value
}

// jsonOf runs hzsh on the game's data. It may find errors, but must not be misused.
func jsonOf(t *testing.T, args []string) (decoded any) {
	t.Helper()
	var stderr strings.Builder
	cmd := exec.Command("hzsh", args...)
	cmd.Env = append(os.Environ(), isolated(t.TempDir())...)
	cmd.Env = append(cmd.Env, "HZSH_VANILLA="+reference.Path(t, "vanilla/26.3"))
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if exit, failed := errors.AsType[*exec.ExitError](err); failed && exit.ExitCode() == exitFailure {
		err = nil
	}
	if err := errors.Join(err, json.Unmarshal(out, &decoded)); err != nil {
		t.Fatalf("%q: %v\n%s", args, err, &stderr)
	}
	return decoded
}

// Each line is in the order in which a request prints its flags, and is its own expected value.
func TestARequestPrintsItsCommand(t *testing.T) {
	t.Chdir(filepath.Join(repository, "testdata", "packs"))
	const data = " --vanilla none --pack moorland --pack catalog --pack-format 121 --budget 900"
	const world = data + " --world bedrock,3*dirt --dimension the_end --biome lab:heath" +
		" --min-y 0 --height 64 --sea-level 5 --light 9"
	for _, line := range []string{
		"place lab:gorse" + world + " --seed -5 --chunk 1,2 --at 3,4,5",
		"explain lab:gorse" + world + " --chunk 1,2 --chunks 9",
		"decorate" + world + " --chunk 1,2 --chunks -1..2,0..3 --step 6 --step 9 --only lab:gorse",
		"stats lab:gorse lab:fern" + world + " --at 3,4,5 --chunks 9 --block #logs --block dirt --profile",
		"find lab:gorse" + world + " --chunks 4 --seeds 1..9 --trace --error --far-write --where seed>3",
		"find lab:gorse --vanilla none --pack moorland --budget 8589934592 --where=-seed<3",
		"locate" + data + " --world generated --seed 3 lab:heath #lab:wet --near -5,6 --radius 90 --spacing 8",
		"map" + data + " --world generated --seed 3 biomes --y 7 --near -5,6 --radius 90 --spacing 8",
		"map" + world + " lab:gorse --radius 9",
		"count --world ruins --vanilla none --pack moorland --dimension nether --chunks -1..2,0..3 --block #logs --biome lab:heath",
		"diff none ruins" + world + " --seed 1 --chunks 4",
		"vectors lab:gorse" + world + " --seeds 1..9",
		"why 1,-2,3" + world + " --seed 4",
		"verify ruins" + data + " --dimension the_end --seed 4 --chunks 9 --touched",
		"check" + data + " --world hills --ignore unused --ignore costly=lab:fern",
	} {
		words := strings.Fields(line)
		parsed, err := newParser().Parse(words)
		if err != nil {
			t.Fatal(err)
		}
		request, err := requestOf(parsed.Selected().Target.Addr().Interface(), &app{ctx: t.Context(), stderr: io.Discard, files: new(output.Run)})
		if err != nil {
			t.Fatal(err)
		}
		quoted := strings.NewReplacer("bedrock,3*dirt", "'bedrock,3*dirt'", "#logs", "'#logs'", "#lab:wet", "'#lab:wet'",
			"seed>3", "'seed>3'",
			"--where=-seed<3", "'--where=-seed<3'")
		if got, want := request.Command(), "hzsh "+quoted.Replace(line); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func requestOf(command any, a *app) (interface{ Command() string }, error) {
	switch c := command.(type) {
	case *placeCmd:
		return c.request(a)
	case *explainCmd:
		return c.request(a)
	case *decorateCmd:
		return c.request(a)
	case *statsCmd:
		return c.request(a)
	case *countCmd:
		return c.request(a)
	case *findCmd:
		return c.request(a)
	case *locateCmd:
		return c.request(a)
	case *mapCmd:
		return c.request(a)
	case *diffCmd:
		return c.request(a)
	case *whyCmd:
		return c.request(a)
	case *verifyCmd:
		return c.request(a)
	case *checkCmd:
		return c.request(a)
	case *vectorsCmd:
		return c.request(a)
	}
	return nil, errors.New("the command has no request")
}
