package workspace

import (
	"fmt"

	"hzsh/worldgen/generator"
	"hzsh/worldgen/world"
)

// A keptTerrain is a terrain, and what it was asked for with.
type keptTerrain struct {
	definition *generator.Dimension
	options    generator.Options
	terrain    *generator.Terrain
}

// Generate returns the terrain of a dimension under the workspace's packs and budget. The
// name is the dimension's id. With no definition, the packs give it. The latest
// terrain of each dimension is kept with its chunks, so that a command which builds the
// same world for each feature generates it once.
func (ws *Workspace) Generate(name string, d *generator.Dimension, options generator.Options) (*generator.Terrain, error) {
	latest, _ := ws.terrains.Load(name)
	if kept, ok := latest.(keptTerrain); ok && kept.definition == d && kept.options == options {
		return kept.terrain, nil
	}
	t, err := ws.newTerrain(name, d, options)
	if err == nil {
		ws.terrains.Store(name, keptTerrain{d, options, t})
	}
	return t, err
}

func (ws *Workspace) newTerrain(name string, d *generator.Dimension, options generator.Options) (*generator.Terrain, error) {
	registry, err := ws.Registry()
	if err != nil {
		return nil, err
	}
	// A budget that is lowered to stop a feature must not stop the ground under it.
	options.Budget = max(ws.options.Budget, world.DefaultBudget)
	options.Store = ws.options.Terrain
	if d == nil {
		return registry.Terrain(name, options)
	}
	return generator.New(d, name, registry, options)
}

// Regenerate makes the terrain of a recipe again, under the workspace's packs. It
// reports whether those give the same blocks as the packs that it was first made under.
func (ws *Workspace) Regenerate(recipe world.Recipe, name string) (t *generator.Terrain, same bool, err error) {
	registry, err := ws.Registry()
	if err != nil {
		return nil, false, err
	}
	r, err := generator.ParseRecipe(recipe)
	if err != nil {
		return nil, false, err
	}
	var d *generator.Dimension
	if r.Definition != nil {
		decoded, err := registry.Codec().DecodeParts(generator.Dimensions, r.Definition, r.Parts)
		if err != nil {
			return nil, false, err
		}
		d = decoded.(*generator.Dimension)
	}
	t, err = ws.Generate(name, d, r.Options)
	return t, err == nil && t.Digest() == r.Digest, err
}

// Terrain returns the generator of w's chunks, or nil if they are not generated.
func (w *World) Terrain() *generator.Terrain {
	t, _ := w.blocks.Source().(*generator.Terrain)
	return t
}

// TerrainFollowsPacks reports whether the packs that w is now under would give it the
// terrain that it has. A generated world keeps its terrain when its packs change.
func (w *World) TerrainFollowsPacks() bool { return w.terrainFollows(w.workspace) }

func (w *World) terrainFollows(ws *Workspace) bool {
	t := w.Terrain()
	if t == nil {
		return true
	}
	_, same, _ := ws.Regenerate(t.Recipe(), t.Outline().Name)
	return same
}

// NoticeOtherPacks warns if w has moved to packs that give other terrain. It is for
// when the world is next used, since a script may have no more need of it.
func (w *World) NoticeOtherPacks() {
	if w.checkedUnder == w.workspace {
		return
	}
	w.checkedUnder = w.workspace
	// A dimension that a script has put together may be one that no packs could give.
	if !w.TerrainFollowsPacks() && w.terrainFollows(w.madeUnder) {
		w.registry.Warn(fmt.Errorf("this world of %s was generated before the packs in use changed its terrain; it keeps the old, so generate it again to see the new",
			w.blocks.Dimension().Name))
	}
}
