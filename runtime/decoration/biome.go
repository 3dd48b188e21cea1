package decoration

import (
	"context"
	"fmt"

	"hzsh/runtime/pack"
	"hzsh/runtime/scenario"
	"hzsh/runtime/workspace"
	"hzsh/runtime/worldspec"
	"hzsh/worldgen/biome"
	"hzsh/worldgen/codec"
)

// This file decorates a biome in order to show it.

// previewNamespace is that of the pack which holds a biome that a script has made, and gives a new one its id.
const previewNamespace = "preview"

// OfBiome decorates the biome with an id as hzsh decorate --biome does, and keeps what a picture needs.
func OfBiome(ctx context.Context, ws *workspace.Workspace, id string, seed int64, jobs int) (*Result, error) {
	r := Request{Where: scenario.Request{Workspace: ws, Spec: worldspec.Spec{Biome: id}.WithSeed(seed)}, Settle: true}
	plan, err := r.Plan(ctx)
	if err != nil {
		return nil, err
	}
	how := RunOptions{Record: workspace.RecordWorlds}
	how.Jobs = jobs
	return plan.Run(ctx, how)
}

// WithBiome returns a workspace like ws that has a biome, and the biome's id there. A changed
// copy takes the place of its original, so that it generates where that does.
func WithBiome(ws *workspace.Workspace, b *biome.Biome) (*workspace.Workspace, string, error) {
	if origin := b.Origin(); origin != "" {
		if loaded, err := withBiomeAs(ws, b, origin); err == nil {
			return loaded, origin, nil
		}
		// Its features may be in another order than its neighbours', which is no fault in a biome by itself.
	}
	const id = previewNamespace + ":biome"
	loaded, err := withBiomeAs(ws, b, id)
	if err != nil {
		return nil, "", fmt.Errorf("cannot load the biome: %w", err)
	}
	return loaded, id, nil
}

// withBiomeAs loads a pack of the biome and of the named definitions in it, as far as ws does not have them already.
func withBiomeAs(ws *workspace.Workspace, b *biome.Biome, id string) (*workspace.Workspace, error) {
	loaded := workspace.Resolver(ws.Registry)
	builder, err := pack.NewBuilder(previewNamespace, "", loaded)
	if err != nil {
		return nil, err
	}
	added := map[[2]string]bool{} // by registry and id
	codec.Walk(b, func(part codec.Definition) bool {
		family, partID := part.Meta().Type().Family, part.Meta().ID()
		if part == b {
			partID = id
		}
		key := [2]string{family.Registry, partID}
		if partID == "" || added[key] || err != nil {
			return err == nil
		}
		if there, missing := loaded.Definition(family, partID); missing != nil || !codec.Equal(there, part) {
			added[key] = true
			_, err = builder.Add(partID, part)
		}
		return true
	})
	if err != nil || len(added) == 0 {
		return ws, err
	}
	return builder.Use(ws)
}
