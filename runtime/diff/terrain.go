package diff

import (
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

// compareTerrain compares the dimensions that both versions have, or only the one given.
func (c *comparison) compareTerrain(v versions, only string) (changes []TerrainChange) {
	sameDefinitions := v.sameFiles(terrainFolders)
	if sameDefinitions && v.sameFiles(terrainInputs) {
		return nil
	}
	for _, id := range v.new.DimensionIDs() {
		if only != "" && id != only || !slices.Contains(v.old.DimensionIDs(), id) {
			continue
		}
		older, oldErr := c.terrainOf(c.old, id)
		newer, newErr := c.terrainOf(c.new, id)
		switch {
		case oldErr != nil && newErr != nil && sameDefinitions:
			// As without the game's data: there is nothing to go by, and most packs change only features.
		case oldErr != nil || newErr != nil:
			changes = append(changes, TerrainChange{Dimension: id, Error: firstFailure(oldErr, newErr).Error()})
		case older.Digest() != newer.Digest():
			changes = append(changes, TerrainChange{Dimension: id})
		case c.ground == nil && !sameDefinitions:
			changes = append(changes, v.compareWorldPresets(id)...)
		}
	}
	return changes
}

// terrainOf makes a dimension's terrain as the comparison's world would have it, or else as a normal world does.
func (c *comparison) terrainOf(ws *workspace.Workspace, dimension string) (*generator.Terrain, error) {
	if c.ground == nil {
		return ws.Generate(dimension, nil, generator.Options{})
	}
	t, _, err := ws.Regenerate(c.ground.Recipe(), dimension)
	return t, err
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
