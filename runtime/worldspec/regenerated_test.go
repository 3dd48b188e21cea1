package worldspec

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"hzsh/runtime/workspace"
	"hzsh/runtime/worldfile"
	"hzsh/testdata/reference"
	"hzsh/worldgen/block"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/nbt"
)

// Specified: but for the recorded save, the settings here are written as the game stores them.

type text = nbt.String

func noiseGenerator(settings string, biomes nbt.Compound) nbt.Compound {
	return nbt.Compound{"type": text("minecraft:noise"), "settings": text(settings), "biome_source": biomes}
}

var normalBiomes = nbt.Compound{"type": text("minecraft:multi_noise"), "preset": text("minecraft:overworld")}

func writeFile(t *testing.T, path string, data []byte) {
	check(t, os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, data, 0o666))
}

// saveOf writes a save with no chunks, whose level.dat gives the seed 77 and the overworld's generator.
func saveOf(t *testing.T, version nbt.Int, generator nbt.Compound) string {
	overworld := nbt.Compound{"type": text("minecraft:overworld"), "generator": generator}
	settings := nbt.Compound{"seed": nbt.Long(77), "dimensions": nbt.Compound{"minecraft:overworld": overworld}}
	var level bytes.Buffer
	check(t, nbt.WriteGzip(&level, "", nbt.Compound{"Data": nbt.Compound{"DataVersion": version, "WorldGenSettings": settings}}))
	save := t.TempDir()
	writeFile(t, filepath.Join(save, "level.dat"), level.Bytes())
	writeFile(t, filepath.Join(save, "region", "r.0.0.mca"), nil)
	return save
}

func withGame(t *testing.T) *workspace.Workspace {
	return workspace.New(workspace.Options{Vanilla: reference.Path(t, "vanilla/26.3")})
}

func TestRegeneratedNamesTheGenerator(t *testing.T) {
	ws := withGame(t)
	seeded := noiseGenerator("minecraft:overworld", normalBiomes)
	seeded["seed"] = nbt.Long(77) // as 1.18 wrote it
	fixed := func(biome text) nbt.Compound { return nbt.Compound{"type": text("minecraft:fixed"), "biome": biome} }
	for _, test := range []struct {
		save, want string
		defined    bool
	}{
		{saveOf(t, 2975, seeded), "generated", false},
		{saveOf(t, 3955, noiseGenerator("minecraft:amplified", normalBiomes)), "generated:amplified", false},
		{saveOf(t, 3465, noiseGenerator("minecraft:large_biomes", normalBiomes)), "generated:large_biomes", false},
		{saveOf(t, 4671, noiseGenerator("minecraft:overworld", fixed("minecraft:plains"))), "generated:single_biome_surface", false},
		{saveOf(t, 4671, noiseGenerator("minecraft:overworld", fixed("minecraft:desert"))), "generated", true},
	} {
		fresh, err := Spec{Path: test.save}.Regenerated(ws)
		check(t, err)
		if g := fresh.Generated; g.String() != test.want || (g.Definition != nil) != test.defined || fresh.Seed != 77 || fresh.Path != "" {
			t.Errorf("got %+v and %+v, want %s with the seed 77", fresh, g, test.want)
		}
	}
}

func TestRegeneratedRecordedSave(t *testing.T) {
	ws := withGame(t)
	for _, dimension := range []string{"", "nether"} {
		spec := Spec{Path: reference.Path(t, "recorded/save-26.2"), Dimension: dimension}
		saved, err := spec.Build(ws)
		check(t, err)
		fresh, err := spec.Regenerated(ws)
		check(t, err)
		if *fresh.Generated != (Generated{}) || fresh.Seed != saved.Blocks().Seed() || fresh.Dimension != saved.Blocks().Dimension().Name {
			t.Errorf("got %+v and %+v, want the normal generator of the save's dimension and seed", fresh, fresh.Generated)
		}
	}
}

func TestRegeneratedSuperflat(t *testing.T) {
	layers := nbt.ListOf(nbt.Compound{"block": text("minecraft:clay"), "height": nbt.Int(2)})
	settings := nbt.Compound{"layers": layers, "biome": text("minecraft:desert"), "features": nbt.Byte(1), "lakes": nbt.Byte(0)}
	save := saveOf(t, 4671, nbt.Compound{"type": text("minecraft:flat"), "settings": settings})
	blockAt := func(y int32) block.State {
		ws := worldfile.WithPacksOf(withGame(t), save)
		fresh, err := Spec{Path: save}.Regenerated(ws)
		check(t, err)
		w, err := fresh.Build(ws)
		check(t, err)
		if name := w.Blocks().Dimension().Name; name != "minecraft:overworld" {
			t.Errorf("got the dimension %s, want the overworld", name)
		}
		c, err := w.Blocks().Chunk(t.Context(), geom.ChunkPos{})
		check(t, err)
		return c.RawBlock(geom.Pos{Y: y})
	}
	if blockAt(-63) != block.MustState("clay") || blockAt(-62) != block.Air {
		t.Errorf("got %v under %v, want the save's two layers of clay", blockAt(-63), blockAt(-62))
	}
	writeFile(t, filepath.Join(save, "datapacks/lab/data/minecraft/dimension/overworld.json"), []byte(
		`{"type": "overworld", "generator": {"type": "flat", "settings": {"layers": [{"block": "tuff", "height": 2}]}}}`))
	if got := blockAt(-63); got != block.MustState("tuff") {
		t.Errorf("got %v, want the tuff of the pack's dimension", got)
	}
}

func TestRegeneratedSaysWhyNot(t *testing.T) {
	loose := filepath.Join(saveOf(t, 4671, nbt.Compound{}), "region")
	normal := saveOf(t, 4671, noiseGenerator("minecraft:overworld", normalBiomes))
	modded := saveOf(t, 4671, nbt.Compound{"type": text("lab:caverns")})
	ws := workspace.New(workspace.Options{Vanilla: "none"})
	for path, want := range map[string]string{loose: "found no seed", normal: "game's data", modded: "lab:caverns"} {
		if _, err := (Spec{Path: path}).Regenerated(ws); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got the error %v, want one with %q", err, want)
		}
	}
	fresh, err := Spec{Path: loose}.WithSeed(5).Regenerated(withGame(t))
	if err != nil || fresh.Seed != 5 {
		t.Errorf("got %+v and %v, want the normal terrain of the seed that was given", fresh, err)
	}
}

// asTag writes JSON as the game writes the same definition into a save.
func asTag(value any) nbt.Tag {
	switch value := value.(type) {
	case bool:
		return nbt.Bool(value)
	case string:
		return text(value)
	case json.Number:
		if n, err := value.Int64(); err == nil {
			return nbt.Int(n)
		}
		f, _ := value.Float64()
		return nbt.Double(f)
	case []any:
		var list nbt.List
		for _, item := range value {
			list.Items = append(list.Items, asTag(item))
		}
		return list
	}
	compound := nbt.Compound{}
	for key, member := range value.(map[string]any) {
		compound[key] = asTag(member)
	}
	return compound
}

// The expected blocks are those of the same settings, read from their file.
func TestRegeneratedUpgradesInlineSettings(t *testing.T) {
	ws := workspace.New(workspace.Options{Vanilla: reference.Path(t, "vanilla/26.2")})
	var settings any
	decoder := json.NewDecoder(bytes.NewReader(reference.Read(t, "vanilla/26.2/data/minecraft/worldgen/noise_settings/amplified.json")))
	decoder.UseNumber()
	check(t, decoder.Decode(&settings))
	inline := noiseGenerator("", normalBiomes)
	inline["settings"] = asTag(settings)
	fresh, err := Spec{Path: saveOf(t, 4903, inline)}.Regenerated(ws)
	check(t, err)
	got, err := fresh.Build(ws)
	check(t, err)
	want, err := Spec{Generated: &Generated{WorldPreset: "amplified"}, Seed: 77}.Build(ws)
	check(t, err)
	changes, err := got.Blocks().DiffBox(t.Context(), want.Blocks(), geom.Between(geom.Pos{Y: -64}, geom.Pos{X: 15, Y: 319, Z: 15}))
	check(t, err)
	if len(changes) > 0 || fresh.Generated.Definition == nil {
		t.Errorf("got %d other blocks from %+v, want none from the save's own definition", len(changes), fresh.Generated)
	}
}
