package locate

import (
	"slices"

	"hzsh/runtime/request"
	"hzsh/runtime/scenario"
	"hzsh/runtime/workspace"
	"hzsh/runtime/worldspec"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/resource"
)

// This file is the world in which a search looks, and of which a map is made.

// RegistryOf returns what the packs of a request define.
func RegistryOf(where scenario.Request) (*datapack.Registry, error) {
	if where.World != nil {
		return where.World.Registry(), nil
	}
	return where.Workspace.Registry()
}

// Open returns a script's world as it is, or else the one that flags describe. Unless they
// name other ground, that is generated terrain; a save stands for its seed and generator.
// If they name no dimension, it is the first of the homes, if any are given. The remark says what was assumed.
func Open(where scenario.Request, homes []string) (w *workspace.World, remark string, err error) {
	if where.World != nil {
		return where.World, "", nil
	}
	spec := where.Spec
	assumed := request.NewCommand()
	if !spec.HasTerrain() {
		spec.Generated = &worldspec.Generated{}
	}
	isSave := spec.IsSave(where.Workspace.Host())
	isElsewhere := len(homes) > 0 && !slices.Contains(homes, datapack.Overworld)
	if spec.Dimension == "" && isElsewhere && (isSave || spec.Generated != nil) {
		spec.Dimension = homes[0]
		assumed.Text("dimension", resource.Short(spec.Dimension))
	}
	if spec.Generated != nil && !spec.HasSeed {
		assumed.Text("seed", "0")
	}
	if isSave {
		spec, err = spec.Regenerated(where.Workspace)
		if err != nil {
			return nil, "", err
		}
	}
	if flags := assumed.String(); flags != "" {
		remark = "assumed " + flags
	}
	w, err = spec.Build(where.Workspace)
	return w, remark, err
}
