package author

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"hzsh/runtime/output"
	"hzsh/runtime/workspace"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/upgrade"
)

// A Report says what was written, and how it must be loaded.
type Report struct {
	Files     []string // under data, sorted
	LoadAfter []string // the loaded packs that it builds on, lowest first
	Outdated  []string // those of them that the game cannot load until they are upgraded
}

// Write puts the pack in a zip, if the path ends in .zip, or else in a folder. It
// first loads the pack on top of the workspace's, and writes nothing if the game
// would refuse it. Unless the target says to overwrite, it replaces only what an
// earlier Write of this namespace left there, and nobody has changed since.
func (p *Pack) Write(ws *workspace.Workspace, to output.Target) (Report, error) {
	b, err := p.buildFor(ws, to.Path)
	if err != nil {
		return Report{}, err
	}
	if !to.Overwrite {
		if err := p.checkReplaceable(ws.Host(), to, b.contents); err != nil {
			return Report{}, err
		}
	}
	if isZip(to) {
		return b.report, to.WriteBytes(b.zipped)
	}
	return b.report, to.ReplaceIn([]string{metaFile, dataFolder}, func(add func(string, []byte) error) error {
		for _, c := range b.contents {
			if err := add(c.path, c.data); err != nil {
				return err
			}
		}
		return nil
	})
}

func isZip(to output.Target) bool { return to.Extension() == ".zip" }

// OnTopOf returns a workspace with the pack on top of those of ws, as Write would write it. It
// takes the place of any pack with the same namespace that was loaded in this way.
func (p *Pack) OnTopOf(ws *workspace.Workspace) (*workspace.Workspace, error) {
	b, err := p.build(ws)
	if err != nil {
		return nil, err
	}
	return workspace.New(b.loaded), nil
}

// A build is a pack that the game would accept, ready to be written or used.
type build struct {
	contents []content
	zipped   []byte
	report   Report
	files    []file
	stack    *datapack.Registry // that it was built on
	loaded   workspace.Options  // with the pack on top, as a draft
}

func (p *Pack) build(ws *workspace.Workspace) (*build, error) {
	ws = p.withoutDraft(ws)
	stack, err := ws.Registry()
	if err != nil {
		return nil, err
	}
	files, err := p.files(stack)
	if err != nil {
		return nil, err
	}
	beneath := needs(files, stack)
	b := &build{files: files, stack: stack, loaded: ws.Options()}
	for _, pack := range beneath {
		if b.report.LoadAfter = append(b.report.LoadAfter, pack.Name); pack.WrittenFor < upgrade.Current {
			b.report.Outdated = append(b.report.Outdated, pack.Name)
		}
	}
	for _, f := range files {
		b.contents = append(b.contents, content{f.path(), f.tree.Marshal()})
		b.report.Files = append(b.report.Files, f.path())
	}
	b.contents = slices.Insert(b.contents, 0, content{metaFile, p.meta(b.contents, beneath)})
	if b.zipped, err = zipOf(b.contents); err != nil {
		return nil, err
	}
	b.loaded.Drafts = append(b.loaded.Drafts, datapack.Draft{Name: p.draftName(), Zip: b.zipped})
	if err := rehearse(stack, b.loaded, files); err != nil {
		message := strings.ReplaceAll(err.Error(), p.draftName()+string(filepath.Separator), "")
		return nil, errors.New("the game would refuse the pack: " + message)
	}
	return b, nil
}

func (p *Pack) draftName() string { return "<pack " + p.namespace + ">" }

// withoutDraft undoes Use, so that a pack never builds on its own earlier state.
func (p *Pack) withoutDraft(ws *workspace.Workspace) *workspace.Workspace {
	options := ws.Options()
	before := len(options.Drafts) + len(options.Kept)
	options.Drafts = slices.DeleteFunc(options.Drafts, func(d datapack.Draft) bool { return d.Name == p.draftName() })
	options.Kept = slices.DeleteFunc(options.Kept, func(kept workspace.KeptPack) bool { return filepath.Base(kept.Name) == p.draftName() })
	if len(options.Drafts)+len(options.Kept) == before {
		return ws
	}
	return workspace.New(options)
}

type content struct {
	path string
	data []byte
}

func zipOf(contents []content) ([]byte, error) {
	return datapack.Zip(func(yield func(string, []byte) bool) {
		for _, c := range contents {
			if !yield(c.path, c.data) {
				return
			}
		}
	})
}

// rehearse loads the pack as the game would load it.
func rehearse(before *datapack.Registry, loaded workspace.Options, files []file) error {
	loaded.Warn = nil
	after, err := workspace.New(loaded).Registry()
	if err != nil {
		return err
	}
	return errors.Join(checkFiles(after, files), checkOrders(before, after))
}

// checkFiles only lists a biome's features. Those that it had before are not
// this pack's to answer for, and may be a mod's.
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
