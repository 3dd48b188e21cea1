package datapack

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"testing"

	"hzsh/testdata/reference"
	"hzsh/worldgen/block"
	"hzsh/worldgen/generator"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/resource"
	"hzsh/worldgen/upgrade"
	"hzsh/worldgen/world"
)

// The expected values of this file are the game's own files, and the blocks that those of 26.3 give.

// terrainParts returns what to compare of a file as older versions have it. Noise settings and
// carvers are taken key by key, so that one difference does not hide the next.
func terrainParts(registry, id string, root *jsontree.Node) map[string]*jsontree.Node {
	root, name := root.Clone(), resource.Short(id)
	for n := range root.All() {
		if n.Get("Name") != nil { // a state, whose other properties have their defaults
			state := jsontree.NewObject().Set("id", n.Get("Name"))
			if properties := n.Get("Properties"); properties != nil {
				state.Set("properties", properties)
			}
			*n = *jsontree.NewString(fmt.Sprint(stateOf(state)))
		}
	}
	inner := map[string]string{NoiseSettings: "noise_router", Carvers: "config"}[registry]
	if inner == "" {
		return map[string]*jsontree.Node{path.Base(registry) + "/" + name: root}
	}
	members := root.Remove(inner).Members
	parts := map[string]*jsontree.Node{}
	for _, m := range slices.Concat(members, root.Members) {
		parts[m.Key+"/"+name] = m.Value
	}
	return parts
}

func TestOlderTerrainIsWrittenBackAsItWas(t *testing.T) {
	known := knownDifferences(t, "testdata/write_terrain_differences.txt")
	for _, version := range olderTerrain {
		l := loadGame(t, version)
		target := l.Target(upgrade.FormatOf(version))
		for _, registry := range []string{Noises, Densities, Carvers, NoiseSettings, WorldPresets} {
			same, total := 0, 0
			for _, id := range l.Vanilla().IDs(registry) {
				original, err := l.File(registry, id).Original()
				must(t, err)
				tree, err := jsontree.Parse(id, treeOf(t, l.File(registry, id)).Marshal())
				must(t, err)
				written, notes := target.Write(upgrade.Resource{Registry: registry, ID: id, Root: tree})
				if len(written) != 1 || len(notes) > 0 && id != "minecraft:nether_cave" {
					t.Errorf("%s %s: got %d files and the notes %v, want one file and no note", version, id, len(written), notes)
				}
				got, want := terrainParts(registry, id, written[0].Root), terrainParts(registry, id, original)
				names := maps.Clone(got)
				maps.Copy(names, want)
				for name := range names {
					total++
					switch entry := version + " " + name; {
					case jsontree.Equal(got[name], want[name]):
						same++
					case !known[entry]:
						t.Errorf("%s differs from the game's for no listed reason%s", entry, firstTerrainDifference(got[name], want[name]))
					default:
						delete(known, entry)
					}
				}
			}
			t.Logf("%s: %s: %d of %d equal the game's", version, registry, same, total)
		}
	}
}

func firstTerrainDifference(got, want *jsontree.Node) string {
	if got == nil || want == nil {
		return fmt.Sprintf(": got %s, want %s", got.Describe(), want.Describe())
	}
	if len(got.Items) == len(want.Items) && len(got.Members) == len(want.Members) && jsontree.Equal(got.Get("type"), want.Get("type")) {
		for i := range want.Items {
			if !jsontree.Equal(got.Items[i], want.Items[i]) {
				return firstTerrainDifference(got.Items[i], want.Items[i])
			}
		}
		for _, m := range want.Members {
			if !jsontree.Equal(got.Get(m.Key), m.Value) {
				return firstTerrainDifference(got.Get(m.Key), m.Value)
			}
		}
	}
	return fmt.Sprintf(": got %.200s, want %.200s", got.Compact(), want.Compact())
}

// terrainFor writes the terrain of one layer of a stack as a pack for a version. It returns what is refused too.
func terrainFor(t *testing.T, l *loaded, layer *Pack, version string) (written files, refused []string) {
	t.Helper()
	format := upgrade.FormatOf(version)
	written = ofFormat(int(format), files{})
	for _, registry := range []string{Noises, Densities, MaterialRules, MaterialConditions, NoiseSettings, Carvers} {
		for _, id := range layer.IDs(registry) {
			if upgrade.Arrival(registry, id) > format && registry == Noises {
				continue // only the biomes that the version lacks use these
			}
			tree := treeOf(t, l.File(registry, id))
			results, notes := l.Target(format).Write(upgrade.Resource{Registry: registry, ID: id, Root: tree})
			for _, note := range notes {
				if note.Kind == upgrade.Unwritable {
					refused = append(refused, id+": "+note.Message)
				}
			}
			for _, result := range results {
				if result.Root != nil && !holdsTags(result.Registry) {
					folder := upgrade.Folder(result.Registry, format)
					written[resource.Split(result.ID).File(folder, ".json")] = string(result.Root.Compact())
				}
			}
		}
	}
	return written, refused
}

// loadableTerrain is terrainFor where nothing may be refused.
func loadableTerrain(t *testing.T, l *loaded, layer *Pack, version string) files {
	t.Helper()
	written, refused := terrainFor(t, l, layer, version)
	if len(refused) > 0 {
		t.Fatalf("%s: got the refusals %q, want none", version, refused)
	}
	return written
}

func wantNoTerrainFault(t *testing.T, pack *Pack) {
	t.Helper()
	for _, file := range pack.Files() {
		if notes := file.Judge(); len(notes) > 0 {
			t.Errorf("%s: %s: got %v, want no fault", pack.Version(), file.ID, notes)
		}
	}
}

// reloadTerrain writes a layer's terrain for a version, and puts it on the game's data of that version.
func reloadTerrain(t *testing.T, l *loaded, layer *Pack, version string) *loaded {
	t.Helper()
	older := loadOnGame(t, version, loadableTerrain(t, l, layer, version))
	wantNoTerrainFault(t, older.Packs()[1])
	return older
}

// Older versions put veins before bedrock, which reaches y = -60, and lack sulfur caves.
func TestTodaysTerrainWrittenForOlderVersionsGivesItsBlocks(t *testing.T) {
	const bedrockTop = 4
	today, at := loadGame(t, "26.3"), map[string][]geom.ChunkPos{Overworld: scattered(24), Nether: scattered(4), End: scattered(6)}
	want := map[string][]*world.Chunk{}
	for dimension := range at {
		want[dimension] = generate(t, today, dimension, generator.Carvers, at[dimension])
	}
	for _, version := range olderTerrain {
		older := reloadTerrain(t, today, today.Vanilla(), version)
		for _, dimension := range []string{Nether, End} {
			wantAlike(t, version+", "+dimension, generate(t, older, dimension, generator.Carvers, at[dimension]), want[dimension])
		}
		alike, differing := map[string]int{}, 0
		eachBlock(generate(t, older, Overworld, generator.Carvers, at[Overworld]), want[Overworld], func(level int, got, want block.State) {
			switch name := want.Block().Name(); {
			case got == want:
				alike[name]++
			case level == bedrockTop && name == "minecraft:bedrock":
			case version != "26.2" && (name == "minecraft:sulfur" || name == "minecraft:cinnabar"):
			default:
				differing++
			}
		})
		t.Logf("%s: %d other blocks of the overworld differ", version, differing)
		if differing > maxStrayBlocks || alike["minecraft:copper_ore"] == 0 || alike["minecraft:deepslate_iron_ore"] == 0 {
			t.Errorf("%s: got %d blocks that differ and %v alike, want at most %d, and both kinds of vein", version, differing, alike, maxStrayBlocks)
		}
	}
}

// Older versions have no file for these two, so the game's files that use them must carry the change.
func TestOverridesOfTodaysFilesReachOlderSettings(t *testing.T) {
	pack := current(files{
		"data/minecraft/worldgen/material_rule/bedrock_floor.json": `{"type": "condition", "then_run": {"type": "block", "result_state": "obsidian"},
			"if_true": {"type": "not", "invert": {"type": "y_above", "anchor": {"above_bottom": 2}, "surface_depth_multiplier": 0, "add_stone_depth": false}}}`,
		"data/minecraft/worldgen/density_function/end/islands.json": `{"type": "gradient", "axis": "y", "from_coordinate": 0, "to_coordinate": 90, "from_value": 1, "to_value": -1}`,
	})
	today, at := loadOnGame(t, "26.3", pack), scattered(2)
	older := reloadTerrain(t, today, today.Packs()[1], "1.21.1")
	for _, dimension := range []string{Nether, End} {
		wantAlike(t, dimension, generate(t, older, dimension, generator.Carvers, at), generate(t, today, dimension, generator.Carvers, at))
	}
}

// Settings with other cells and legacy noises get copies of the game's functions on the way up, and name the originals again on the way back.
func TestCopiesAreWrittenBackAsTheirOriginals(t *testing.T) {
	path, text := edited(t, loadGame(t, "1.21.1"), NoiseSettings, "overworld",
		`"legacy_random_source":false`, `"legacy_random_source":true`, `"size_horizontal":1`, `"size_horizontal":2`)
	l, at := loadOnGame(t, "26.3", ofFormat(48, files{path: text})), scattered(2)
	written, _ := terrainFor(t, l, l.Packs()[1], "1.21.1")
	if got := written[path]; !strings.Contains(got, `"minecraft:overworld/caves/noodle"`) || !strings.Contains(got, `"ridges":"minecraft:overworld/ridges"`) {
		t.Errorf("got %.3000s, want the ids of the game's noodle and ridges in it", got)
	}
	want := generate(t, l, Overworld, generator.Fill, at)
	for _, version := range []string{"1.21.1", "26.2"} {
		wantAlike(t, version, generate(t, reloadTerrain(t, l, l.Packs()[1], version), Overworld, generator.Fill, at), want)
	}
}

func TestTerrainOfRealPacksIsWrittenForOlderVersions(t *testing.T) {
	for pack, dimension := range map[string]string{"packs/undergarden/src/generated/resources": "undergarden:undergarden", "packs/tectonic": Overworld} {
		l, at := loadGame(t, "26.3", pack), scattered(3)
		standIns := tectonicConstants(l.Packs()[1])
		want := generate(t, loadModded(t, pack, standIns), dimension, generator.Carvers, at)
		for _, version := range []string{"26.2", "1.21.1"} {
			written := loadableTerrain(t, l, l.Packs()[1], version)
			packs := []string{reference.Path(t, pack), written.folder(t), current(standIns).folder(t)}
			older := loadWith(t, Options{Vanilla: reference.Path(t, "vanilla/26.3"), Packs: packs})
			wantNoTerrainFault(t, older.Packs()[2])
			wantAlike(t, version+", "+dimension, generate(t, older, dimension, generator.Carvers, at), want)
		}
	}
}
