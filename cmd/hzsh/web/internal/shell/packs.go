package shell

import (
	"context"
	"fmt"
	"slices"

	"hzsh/runtime/check"
	"hzsh/runtime/workspace"
	"hzsh/worldgen/anvil"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/hostfs"
)

type filePath struct {
	Path string `json:"path"`
}

// An identity is what a dropped folder or archive turned out to be.
type identity struct {
	Kind    string `json:"kind"`    // game, pack or save
	Version string `json:"version"` // of the game that it is for; "" for a save
}

// inspect fails for what is none of those.
func (s *Shell) inspect(_ context.Context, file filePath) (identity, error) {
	if anvil.Enclosing(hostfs.Disk, file.Path) != "" {
		return identity{Kind: "save"}, nil
	}
	if game, err := workspace.New(workspace.Options{Vanilla: file.Path}).Registry(); err == nil && isWholeGame(game) {
		return identity{"game", game.Vanilla().Version()}, nil
	}
	registry, err := workspace.New(workspace.Options{Vanilla: "none", Packs: []string{file.Path}}).Registry()
	if err != nil {
		return identity{}, err
	}
	packs := registry.Packs()
	if len(packs) == 0 {
		return identity{}, fmt.Errorf("%s: it holds no data pack", file.Path)
	}
	return identity{"pack", packs[0].Version()}, nil
}

// isWholeGame tells the game's data from a pack that overrides much of it, by a file that
// every version has and that no pack has a use for.
func isWholeGame(registry *datapack.Registry) bool {
	return registry.File(datapack.WorldPresets, "debug_all_block_states") != nil
}

// A catalog is what the files in use define.
type catalog struct {
	Features   []entry  `json:"features"`
	Dimensions []string `json:"dimensions"`
}

type entry struct {
	feature
	Pack string `json:"pack"` // the one that provides it; "" for the game
}

func (s *Shell) catalog(context.Context, none) (catalog, error) {
	options := s.options()
	options.Warn = nil // they come with the first use
	registry, err := workspace.New(options).Registry()
	if err != nil {
		return catalog{}, err
	}
	c := catalog{Features: []entry{}, Dimensions: registry.DimensionIDs()}
	for _, kind := range []string{datapack.PlacedFeatures, datapack.Features} {
		for _, id := range registry.IDs(kind) {
			e := entry{feature: feature{ID: id, Bare: kind == datapack.Features}}
			if file := registry.File(kind, id); file != nil && !file.Pack.Vanilla {
				e.Pack = file.Pack.Name
			}
			c.Features = append(c.Features, e)
		}
	}
	return c, nil
}

// check is hzsh check --notes. A pack that is in use is checked with the others, and any other alone.
func (s *Shell) check(ctx context.Context, file filePath) (none, error) {
	r := check.Request{Data: s.options()}
	if !slices.Contains(r.Data.Packs, file.Path) {
		r.Data.Packs = []string{file.Path}
	}
	var endProgress func()
	r.Progress, endProgress = s.out.startProgress(s.out, "features")
	defer endProgress()
	report, err := r.Run(ctx)
	if err == nil {
		fmt.Fprint(s.out, report.Render(s.out.Screen(), check.Detail{Notes: true}))
	}
	return none{}, err
}
