package pack

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"hzsh/runtime/workspace"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/upgrade"
)

// A builtPack is a pack that the game would accept, ready to be written or used.
type builtPack struct {
	files    []file    // under data, as JSON
	contents []content // pack.mcmeta and then the files, as bytes
	zipped   []byte
	report   WriteReport
	stack    *datapack.Registry // the packs that it was built on
	loaded   workspace.Options  // those packs, with this one on top as a draft
}

// A content is the bytes of one file, with its path in the pack.
type content struct {
	path string
	data []byte
}

// build makes the pack's files, and checks that they load on top of the workspace's packs.
func (b *Builder) build(ws *workspace.Workspace) (*builtPack, error) {
	ws = b.withoutDraft(ws)
	stack, err := ws.Registry()
	if err != nil {
		return nil, err
	}
	files, err := b.files(stack, upgrade.Current)
	if err != nil {
		return nil, err
	}
	beneath := dependencies(files, stack)
	built := &builtPack{files: files, stack: stack, loaded: ws.Options()}
	for _, pack := range beneath {
		built.report.LoadAfter = append(built.report.LoadAfter, pack.Name)
		if pack.WrittenFor < upgrade.Current {
			built.report.Outdated = append(built.report.Outdated, pack.Name)
		}
	}
	for _, f := range files {
		built.contents = append(built.contents, content{f.path(), f.tree.Marshal()})
		built.report.Files = append(built.report.Files, f.path())
	}
	meta := content{metaFile, b.meta(built.contents, beneath)}
	built.contents = slices.Insert(built.contents, 0, meta)
	built.zipped, err = zipContents(built.contents)
	if err != nil {
		return nil, err
	}
	built.loaded.Drafts = append(built.loaded.Drafts, datapack.Draft{Name: b.draftName(), Zip: built.zipped})
	if err := b.checkLoads(stack, built.loaded, files); err != nil {
		message := strings.ReplaceAll(err.Error(), b.draftName()+string(filepath.Separator), "")
		return nil, errors.New("the game would refuse the pack: " + message)
	}
	return built, nil
}

func (b *Builder) draftName() string { return "<pack " + b.namespace + ">" }

// withoutDraft undoes OnTopOf, so that a pack never builds on its own earlier state.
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

// checkLoads loads the pack as the game would load it.
func (b *Builder) checkLoads(before *datapack.Registry, loaded workspace.Options, files []file) error {
	loaded.Warn = nil
	after, err := workspace.New(loaded).Registry()
	if err != nil {
		return err
	}
	return errors.Join(checkFiles(after, files), b.checkCarvers(after), checkOrders(before, after))
}

// checkFiles decodes each file. Of a biome it reads only the ids of the features:
// those that the biome already had are not this pack's doing, and may be a mod's.
func checkFiles(registry *datapack.Registry, files []file) error {
	var problems []error
	for _, f := range files {
		var err error
		if tagged, isTag := strings.CutPrefix(f.registry, datapack.TagsOf("")); isTag {
			_, err = registry.Tag(tagged, f.id)
		} else if f.registry == datapack.Biomes {
			_, err = registry.Listing(f.id)
		} else {
			_, err = registry.Definition(datapack.Schema.FamilyIn(f.registry), f.id)
		}
		problems = append(problems, err)
	}
	return errors.Join(problems...)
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
