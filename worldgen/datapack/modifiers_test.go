package datapack

import (
	"testing"

	"hzsh/worldgen/codec"
	"hzsh/worldgen/world"
)

// withModifiers has the biomes heath and fen, which list lab:own in step 1, and placed features a to e.
func withModifiers(modifiers files) files {
	f := files{"data/lab/tags/worldgen/biome/dry.json": `{"values": ["lab:heath"]}`}
	for _, name := range []string{"heath", "fen"} {
		f["data/lab/worldgen/biome/"+name+".json"] = quoted(
			`{'temperature': 1, 'downfall': 0, 'has_precipitation': false, 'carvers': [], 'features': [[], ['lab:own']]}`)
	}
	for _, name := range []string{"own", "a", "b", "c", "d", "e"} {
		f["data/lab/worldgen/placed_feature/"+name+".json"] = quoted(`{'feature': 'lab:nothing', 'placement': []}`)
	}
	f["data/lab/worldgen/feature/nothing.json"] = `{"type": "no_op"}`
	for path, text := range modifiers {
		f["data/"+path+".json"] = quoted(text)
	}
	return f
}

func change(kind, biomes, features, more string) string {
	return `{'type': '` + kind + `_features', 'biomes': ` + biomes + `, 'features': ` + features + more + `}`
}

func addition(feature string) string {
	return change("neoforge:add", "'lab:heath'", "'lab:"+feature+"'", ", 'step': 'lakes'")
}

func (l *loaded) wantStep(t *testing.T, biome string, step int, want string) {
	t.Helper()
	listing, err := l.Listing(biome)
	must(t, err)
	var names []string
	if step < len(listing.Steps) {
		for _, entry := range listing.Steps[step] {
			names = append(names, entry.Name)
		}
	}
	wantList(t, names, want)
}

func TestModifiersGoByPathAndThenByNamespace(t *testing.T) {
	const in = "/neoforge/biome_modifier/"
	l := load(t, neoMod(withModifiers(files{
		"aa" + in + "tree": addition("e"), "zz" + in + "ore": addition("c"), "lab" + in + "ore-b": addition("a"),
		"lab" + in + "ore/b": addition("d"), "lab" + in + "ore": addition("b"),
		"lab/forge/biome_modifier/other": change("forge:add", "'lab:heath'", "'lab:own'", ", 'step': 'lakes'"),
	})))
	l.wantStep(t, "lab:heath", 1, "lab:own lab:a lab:b lab:c lab:d lab:e")
	l.wantStep(t, "lab:fen", 1, "lab:own")
	if home, _ := l.Home("lab:c", ""); home.Step != 1 || home.Index != 3 {
		t.Errorf("got %+v, want step 1 and index 3", home)
	}
}

func TestEveryRemovalFollowsEveryAddition(t *testing.T) {
	const in = "lab/neoforge/biome_modifier/"
	all := `{'type': 'neoforge:any'}`
	l := load(t, neoMod(withModifiers(files{
		in + "a": change("neoforge:remove", "'#lab:dry'", "['lab:a', 'lab:own']", ""),
		in + "b": change("neoforge:add", all, "['lab:a', 'lab:b']", ", 'step': 'lakes'"),
		in + "c": change("neoforge:add", `{'type': 'neoforge:not', 'value': '#lab:dry'}`, "'lab:c'", ", 'step': 'strongholds'"),
		in + "d": change("neoforge:remove", all, "'lab:b'", ", 'steps': 'strongholds'"),
		in + "e": change("neoforge:add", `{'type': 'neoforge:and', 'values': [`+all+`, 'lab:heath']}`, "'lab:e'", ", 'step': 'lakes'"),
	})))
	l.wantStep(t, "lab:heath", 1, "lab:b lab:e")
	l.wantStep(t, "lab:fen", 1, "lab:own lab:a lab:b")
	l.wantStep(t, "lab:heath", 5, "")
	l.wantStep(t, "lab:fen", 5, "lab:c")
}

func TestLithostitchedGoesByPriorityOnFabricAlone(t *testing.T) {
	const in = "lab/lithostitched/worldgen_modifier/"
	at := func(kind, feature, priority string) string {
		return change("lithostitched:"+kind, "'lab:heath'", "'lab:"+feature+"'", ", 'step': 'lakes'"+priority)
	}
	pack := withModifiers(files{
		in + "a": at("add", "a", ", 'priority': 3000"), in + "b": at("add", "b", ""), in + "c": at("remove", "a", ""),
		"lab/neoforge/biome_modifier/z": addition("e"),
	})
	load(t, fabricMod(pack)).wantStep(t, "lab:heath", 1, "lab:own lab:b lab:a")
	l := load(t, neoMod(pack))
	l.wantStep(t, "lab:heath", 1, "lab:own lab:e lab:b")
	l.wantWarning(t, "in either order")
}

func TestModifiersThatAreNotAppliedAreNamed(t *testing.T) {
	const in = "lab/neoforge/biome_modifier/"
	step := ", 'step': 'lakes'"
	l := load(t, neoMod(withModifiers(files{
		in + "coded":   change("lab:add", "'lab:heath'", "'lab:a'", step),
		in + "faulty":  change("neoforge:add", "['lab:heath', 'lab:moor']", "'lab:b'", step),
		in + "partial": change("neoforge:add", `{'type': 'neoforge:or', 'values': ['#c:is_wet', '#lab:dry']}`, "'lab:c'", step),
		in + "unknown": change("neoforge:add", `{'type': 'neoforge:not', 'value': '#c:is_wet'}`, "'lab:d'", step),
	})))
	l.wantStep(t, "lab:heath", 1, "lab:own lab:c")
	l.wantWarning(t, "lab:coded is not applied, since its type, lab:add_features, needs the mod's code")
	l.wantWarning(t, "lab:moor does not exist")
	l.wantWarning(t, "lab:partial is applied only in part")
	l.wantWarning(t, "lab:unknown is not applied")
}

func TestModifiersOfClimateCarversAndFeatures(t *testing.T) {
	const in = "lab/lithostitched/worldgen_modifier/"
	l := load(t, neoMod(withModifiers(files{
		in + "cold": `{'type': 'lithostitched:replace_climate', 'biomes': 'lab:fen',
			'climate': {'temperature': -1, 'downfall': 1, 'has_precipitation': true}}`,
		in + "stack":                        `{'type': 'lithostitched:stack_feature', 'base_features': 'lab:base', 'stacked_feature': 'lab:a'}`,
		in + "swap":                         `{'type': 'lithostitched:redirect_feature', 'placed_feature': 'lab:b', 'redirect_to': 'lab:base'}`,
		"lab/worldgen/feature/base":         `{'type': 'void_start_platform'}`,
		"lab/worldgen/carver/tunnel":        `{'type': 'lab:tunnel'}`,
		"lab/neoforge/biome_modifier/caves": `{'type': 'neoforge:add_carvers', 'biomes': 'lab:fen', 'carvers': 'lab:tunnel'}`,
	})))
	if got, want := l.Rules().Climate(world.BiomeNamed("lab:fen")), (world.Climate{Temperature: -1, Precipitation: true}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
	placed, err := l.Placed("lab:b")
	must(t, err)
	var parts []string
	codec.Walk(placed.Feature, func(def codec.Definition) bool {
		if name := def.Meta().Type().Name; name != "placed_feature" {
			parts = append(parts, name)
		}
		return true
	})
	wantList(t, parts, "sequence void_start_platform overlay no_op no_op")
	carvers, err := l.Carvers("lab:fen")
	if err != nil || len(carvers) != 1 {
		t.Errorf("got %d carvers, %v; want a stand-in", len(carvers), err)
	}
	l.wantWarning(t, "lacks the caves of a mod's carver")
}
