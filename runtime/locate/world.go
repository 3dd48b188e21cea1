package locate

import (
	"fmt"
	"slices"
	"strings"

	"hzsh/runtime/request"
	"hzsh/runtime/scenario"
	"hzsh/runtime/workspace"
	"hzsh/runtime/worldspec"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/generator"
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

// Needs says what work needs of a world that flags leave open.
type Needs struct {
	Homes   []string // the dimensions in which it makes sense, if not all
	Carvers bool     // it would go wrong without them
}

// Open returns a script's world as it is, or else the one that flags describe. Unless they
// name other ground, that is generated terrain; a save stands for its seed and generator.
// If they name no dimension, it is the first of the Homes. The remark says what was assumed.
func Open(where scenario.Request, needs Needs) (w *workspace.World, remark string, err error) {
	if where.World != nil {
		return where.World, "", nil
	}
	spec := where.Spec
	assumed := request.NewCommand()
	if !spec.HasTerrain() {
		spec.Generated = &worldspec.Generated{}
	}
	isSave := spec.IsSave(where.Workspace.Host())
	isElsewhere := len(needs.Homes) > 0 && !slices.Contains(needs.Homes, datapack.Overworld)
	if spec.Dimension == "" && isElsewhere && (isSave || spec.Generated != nil) {
		spec.Dimension = needs.Homes[0]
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
	if err == nil || needs.Carvers || spec.Generated == nil {
		return w, remark, err
	}
	// A mod's carver cannot be run, but it changes no biome and hardly any height.
	uncarved := *spec.Generated
	uncarved.Until = generator.Materials
	spec.Generated = &uncarved
	w, otherErr := spec.Build(where.Workspace)
	if otherErr != nil {
		return nil, "", err
	}
	cause, _, _ := strings.Cut(err.Error(), "\n") // what follows is advice on getting the carvers
	w.Registry().Warn(fmt.Errorf("the carvers are left out: %s", cause))
	return w, remark, nil
}
