package pack

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"hzsh/runtime/workspace"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/mod"
	"hzsh/worldgen/upgrade"
)

// A draftPack is a pack as 26.3 has it, loaded on top of the packs that it builds on.
type draftPack struct {
	files          []file
	loaded         *workspace.Workspace
	stack, beneath *datapack.Registry // with it and without it
}

// A content is the bytes of one file, with its path in the pack.
type content struct {
	path string
	data []byte
}

// draft makes the pack's files for a format, and checks that they load on top of the workspace's
// packs. The biomes that it copies come from game, which has the same packs.
func (b *Builder) draft(ws, game *workspace.Workspace, format upgrade.Format) (draftPack, error) {
	stack, err := game.Registry()
	if err != nil {
		return draftPack{}, err
	}
	files, err := b.files(stack, format)
	if err != nil {
		return draftPack{}, err
	}
	beneath, err := ws.Registry()
	if err != nil {
		return draftPack{}, err
	}
	files = withDensityCopies(beneath, withDensityCopies(stack, files))
	draft, err := draftOf(b.draftName(), files, b.others)
	if err != nil {
		return draftPack{}, err
	}
	options := ws.Options()
	options.Drafts = append(options.Drafts, draft)
	quiet := options
	quiet.Warn = nil
	after, err := workspace.New(quiet).Registry()
	if err != nil {
		return draftPack{}, err
	}
	err = errors.Join(checkFiles(after, files), b.checkCarvers(after))
	if game == ws { // another version's biomes need not agree with these on an order
		err = errors.Join(err, checkOrders(stack, after))
	}
	if err != nil {
		return draftPack{}, b.refusal("the game would refuse the pack: " + err.Error())
	}
	return draftPack{files, workspace.New(options), after, beneath}, nil
}

// draftOf makes a pack for 26.3 in memory, out of resources and of files that are given as they are.
func draftOf(name string, files []file, others []content) (datapack.Draft, error) {
	contents := []content{{metaFile, metaFor(current, nil, "").Marshal()}}
	for _, f := range files {
		contents = append(contents, content{f.path(), f.tree.Marshal()})
	}
	for _, other := range others {
		if slices.ContainsFunc(contents, func(c content) bool { return c.path == other.path }) {
			return datapack.Draft{}, fmt.Errorf("the pack has %s twice: from a definition or a tag, and as a file", other.path)
		}
		contents = append(contents, other)
	}
	zipped, err := zipContents(contents)
	return datapack.Draft{Name: name, Zip: zipped}, err
}

// refusal takes the draft's name out of the paths in a message.
func (b *Builder) refusal(message string) error {
	return errors.New(strings.ReplaceAll(message, b.draftName()+string(filepath.Separator), ""))
}

func (b *Builder) draftName() string { return "<pack " + b.namespace + ">" }

// withoutDraft undoes onTopOf, so that a pack never builds on its own earlier state.
func (b *Builder) withoutDraft(ws *workspace.Workspace) *workspace.Workspace {
	options := ws.Options()
	before := len(options.Drafts) + len(options.Kept)
	options.Drafts = slices.DeleteFunc(options.Drafts, func(draft datapack.Draft) bool {
		return draft.Name == b.draftName()
	})
	options.Kept = slices.DeleteFunc(options.Kept, func(kept workspace.KeptPack) bool {
		return filepath.Base(kept.Name) == b.draftName()
	})
	if len(options.Drafts)+len(options.Kept) == before {
		return ws
	}
	return workspace.New(options)
}

func zipContents(contents []content) ([]byte, error) {
	return datapack.Zip(func(yield func(string, []byte) bool) {
		for _, c := range contents {
			if !yield(c.path, c.data) {
				return
			}
		}
	})
}

// checkFiles decodes each file. Of a biome it reads only the ids of the features:
// those that the biome already had are not this pack's doing, and may be a mod's.
func checkFiles(registry *datapack.Registry, files []file) error {
	var problems []error
	for _, f := range files {
		var err error
		if tagged, isTag := datapack.TaggedBy(f.registry); isTag {
			_, err = registry.Tag(tagged, f.id)
		} else if f.registry == datapack.Biomes {
			_, err = registry.Listing(f.id)
		} else if slices.Contains(mod.ModifierFolders, f.registry) {
			err = checkModifier(registry, f)
		} else {
			_, err = registry.Definition(datapack.Schema.FamilyIn(f.registry), f.id)
		}
		if !isOfModsTypes(err) {
			problems = append(problems, err)
		}
	}
	return errors.Join(problems...)
}

// isOfModsTypes reports whether a file fails only because it uses a mod's types.
// hzsh cannot decode those, but the game with the mod can.
func isOfModsTypes(err error) bool {
	problems, ok := errors.AsType[codec.Problems](err)
	return ok && every(problems, func(p *codec.Problem) bool { return p.Modded && p.Code == codec.UnknownType })
}

// checkCarvers decodes the carvers of the biomes that were added.
func (b *Builder) checkCarvers(registry *datapack.Registry) error {
	var problems []error
	for _, r := range b.resources {
		if r.registry == datapack.Biomes {
			_, err := registry.Carvers(r.id)
			problems = append(problems, err)
		}
	}
	return errors.Join(problems...)
}

// checkOrders finds the order cycles that the pack would bring.
func checkOrders(before, after *datapack.Registry) error {
	for _, dimension := range after.DimensionIDs() {
		if _, err := after.Order(dimension); err != nil {
			if _, already := before.Order(dimension); already == nil {
				return err
			}
		}
	}
	return nil
}
