package scenario

import (
	"errors"

	"hzsh/runtime/request"
	"hzsh/runtime/workspace"
	"hzsh/runtime/worldspec"
	"hzsh/worldgen/anvil"
)

// This file is how a save is measured: on fresh terrain, since its blocks have the features already.

// regenerated is Spec.Regenerated, with what to do instead if it fails.
func regenerated(save worldspec.Spec, ws *workspace.Workspace) (worldspec.Spec, error) {
	fresh, err := save.Regenerated(ws)
	if err != nil {
		return fresh, &request.Offer{Err: errors.New(firstLine(err)), Flag: "as-saved",
			Does: "runs on the saved blocks, where the game's features are there already"}
	}
	return fresh, nil
}

// leavingSave turns a request to measure a script's world into one for that world's save, if it
// is a save that the script has not changed.
func (r Request) leavingSave(goal Goal) Request {
	if r.World == nil || goal.Purpose != Measuring || r.AsSaved || r.World.Scripted() {
		return r
	}
	blocks := r.World.Blocks()
	save, isSave := blocks.Source().(*anvil.Save)
	if !isSave || len(blocks.Changed()) > 0 {
		return r
	}
	r.Workspace = r.World.Workspace()
	r.Spec = worldspec.Spec{Path: save.Path(), Dimension: blocks.Dimension().Name}.WithSeed(blocks.Seed())
	if light := blocks.Dimension().Light; light != 0 {
		r.Spec.Light = &light
	}
	r.World = nil
	return r
}
