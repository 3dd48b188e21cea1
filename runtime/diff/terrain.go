package diff

import (
	"context"
	"errors"
	"slices"

	"hzsh/runtime/workspace"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/generator"
)

// A TerrainChange is a dimension whose generated terrain is defined otherwise in the two versions.
type TerrainChange struct {
	Dimension string `json:"dimension"`
	Preset    string `json:"preset,omitempty"` // the world preset in which it differs, if only some do
	// Error says why a version's terrain cannot be generated. It then only may differ.
	Error string `json:"error,omitempty"`
}

// terrainFolders hold the files that serve terrain alone.
var terrainFolders = slices.Concat(datapack.TerrainParts, []string{datapack.Dimensions, datapack.WorldPresets})

// terrainInputs hold the other files that terrain reads.
var terrainInputs = []string{
	datapack.Biomes, datapack.TagsOf(datapack.Biomes), datapack.TagsOf(datapack.Carvers), datapack.TagsOf(datapack.Blocks),
}

// compareTerrain compares the dimensions that both versions have, or only the comparison's.
func (c *comparison) compareTerrain(ctx context.Context, v versions) (changes []TerrainChange) {
	sameDefinitions := v.sameFiles(terrainFolders)
	if sameDefinitions && v.sameFiles(terrainInputs) {
		return nil
	}
	for _, id := range v.new.DimensionIDs() {
		if c.dimension != "" && id != c.dimension || !slices.Contains(v.old.DimensionIDs(), id) {
			continue
		}
		older, oldErr := c.terrainOf(ctx, c.old, id)
		newer, newErr := c.terrainOf(ctx, c.new, id)
		switch {
		case oldErr != nil && newErr != nil && sameDefinitions:
			// As without the game's data: there is nothing to go by, and most packs change only features.
		case oldErr != nil || newErr != nil:
			changes = append(changes, TerrainChange{Dimension: id, Error: firstFailure(oldErr, newErr).Error()})
		case older.Digest() != newer.Digest():
			changes = append(changes, TerrainChange{Dimension: id})
		case !(c.isReal && c.spec.HasTerrain()) && !sameDefinitions:
			changes = append(changes, v.compareWorldPresets(id)...)
		}
	}
	return changes
}

// terrainOf makes a dimension's terrain as the comparison's world would have it, or else as a normal world does.
func (c *comparison) terrainOf(ctx context.Context, ws *workspace.Workspace, dimension string) (*generator.Terrain, error) {
	if !c.isReal || !c.spec.HasTerrain() {
		return ws.Generate(dimension, nil, generator.Options{Seed: c.spec.Seed})
	}
	s, err := c.realScenario(ctx, ws, dimension)
	if err != nil {
		return nil, err
	}
	if s == nil {
		return nil, errors.New("the world's terrain cannot be made again under these packs")
	}
	return s.Ground.Terrain, nil
}

// compareWorldPresets compares a dimension in the other types of world, such as amplified.
func (v versions) compareWorldPresets(dimension string) (changes []TerrainChange) {
	if v.old.File(datapack.Dimensions, dimension) != nil || v.new.File(datapack.Dimensions, dimension) != nil {
		return nil // that file wins over any preset
	}
	for _, preset := range v.new.IDs(datapack.WorldPresets) {
		older, oldErr := v.old.Terrain(dimension, generator.Options{WorldPreset: preset})
		newer, newErr := v.new.Terrain(dimension, generator.Options{WorldPreset: preset})
		if oldErr == nil && newErr == nil && older.Digest() != newer.Digest() {
			changes = append(changes, TerrainChange{Dimension: dimension, Preset: preset})
		}
	}
	return changes
}
