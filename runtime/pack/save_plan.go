package pack

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strings"

	"hzsh/runtime/workspace"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/upgrade"
)

// A savePlan is the edits of an opened pack as changes to its files. Making one takes five steps:
//
//   - What was removed, and what AddFile was given, needs no converting.
//   - A file that the pack has is changed as little as will do; see save_edit.go and save_override.go.
//   - A new file is written for each of the pack's versions; see save_new.go.
//   - The changed files are loaded, to see that they have the edits; see save_verify.go.
//   - The pack is loaded with the changes, to see that the game would take it; see save_check.go.
type savePlan struct {
	*Builder
	ws    *workspace.Workspace // the packs as they are on disk now, with this one on top
	stack *datapack.Registry
	pack  *datapack.Pack

	changes map[string][]byte // by path in the pack; nil for a removal
	notes   []string
	leftOut map[fileKey][]string // what the writer says it has dropped or guessed

	library     *datapack.Registry // the stack with the edits on top, as 26.3 has them
	placements  []*placement
	newOverlays []upgrade.Format // at which each starts, sorted
}

func (b *Builder) plan(ws *workspace.Workspace) (*savePlan, error) {
	options, err := b.opened.othersIn(ws)
	if err != nil {
		return nil, err
	}
	// The saved pack may depend only on what the game will find on disk.
	options.Packs = append(options.Packs, b.opened.path)
	options.Drafts = nil
	options.Kept = nil
	options.Patches = nil
	p := &savePlan{Builder: b, changes: map[string][]byte{}, leftOut: map[fileKey][]string{}}
	options.Warn = func(warning error) {
		// What there is to say of the packs themselves has been said.
		if _, isOfEdit := warning.(lostInheritance); isOfEdit {
			p.note(warning.Error())
		}
	}
	p.ws = workspace.New(options)
	p.stack, p.pack, err = p.loadFrom(p.ws)
	if err != nil {
		return nil, err
	}
	p.planRemovals()
	for _, step := range []func() error{p.planFiles, p.planOtherFiles, p.check} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	return p, nil
}

// patch returns the changes so far, and some more.
func (p *savePlan) patch(more map[string][]byte) datapack.Patch {
	files := maps.Clone(p.changes)
	maps.Copy(files, more)
	return datapack.Patch{Pack: p.opened.identity, Files: files}
}

// load reads the packs with a patch. A format other than zero is the one to read them at.
func (p *savePlan) load(patch datapack.Patch, format upgrade.Format) (*datapack.Registry, *datapack.Pack, error) {
	options := p.ws.Options()
	options.Patches = []datapack.Patch{patch}
	if format != 0 {
		options.Format = format
		options.Overlays = nil // they were chosen among those of another version
	}
	return p.loadFrom(workspace.New(options))
}

func (p *savePlan) loadFrom(ws *workspace.Workspace) (*datapack.Registry, *datapack.Pack, error) {
	stack, err := ws.Registry()
	if err != nil {
		return nil, nil, err
	}
	pack := p.opened.in(ws, stack)
	if pack == nil {
		return nil, nil, fmt.Errorf("%s no longer holds the pack that was opened", p.opened.path)
	}
	return stack, pack, nil
}

// change gives a path its content, unless it has that already.
func (p *savePlan) change(path string, data []byte) {
	p.changes[path] = data
	if old, err := p.pack.ReadFile(path); err == nil && bytes.Equal(old, data) {
		delete(p.changes, path)
	}
}

func (p *savePlan) planRemovals() {
	paths := slices.Clone(p.opened.removedPaths)
	for _, key := range p.opened.removed {
		if saved := p.pack.File(key.registry, key.id); saved != nil {
			paths = append(paths, saved.Copies()...)
		}
	}
	for _, path := range paths {
		if p.pack.Has(path) {
			p.changes[path] = nil
		}
	}
}

func (p *savePlan) planOtherFiles() error {
	for _, c := range p.others {
		if planned := p.changes[c.path]; planned != nil && !bytes.Equal(planned, c.data) {
			return fmt.Errorf("%s is given by add_file, and is changed by another edit too; save between the two", c.path)
		}
		p.change(c.path, c.data)
	}
	return nil
}

// findChanges returns the files that differ from what the pack has, and the edits of those that are not new.
func (p *savePlan) findChanges() (wanted []file, edits map[fileKey]*fileEdit, err error) {
	files, err := p.files(p.stack, p.pack.WrittenFor)
	if err != nil {
		return nil, nil, err
	}
	edits = map[fileKey]*fileEdit{}
	for _, f := range files {
		saved := p.savedFile(f)
		if saved == nil {
			wanted = append(wanted, f)
			continue
		}
		if p.opened.isRemoved(f.registry, f.id) || slices.Contains(p.opened.removedPaths, saved.Path) {
			return nil, nil, fmt.Errorf("%s is both removed and changed; save between the two", saved.Name())
		}
		edit, err := p.newEdit(f, saved)
		if err != nil {
			return nil, nil, err
		}
		if edit != nil {
			edits[fileKey{f.registry, f.id}] = edit
			wanted = append(wanted, file{registry: f.registry, id: f.id, tree: edit.wanted[0]})
		}
	}
	return wanted, edits, nil
}

// planFiles plans the definitions, the tags and the biomes.
func (p *savePlan) planFiles() error {
	wanted, edits, err := p.findChanges()
	if err == nil {
		wanted, err = p.editOverrides(wanted)
	}
	if err != nil || len(wanted) == 0 {
		return err
	}
	// An override also stands for modifiers of the game's placed features, which a copy on top would hide.
	changed := slices.DeleteFunc(slices.Clone(wanted), func(f file) bool {
		saved := p.savedFile(f)
		return saved != nil && saved.Overrides() != 0
	})
	p.library, err = withFiles(p.ws, changed)
	if err != nil {
		return err
	}
	if err := p.planNewFiles(changed); err != nil {
		return err
	}
	var inPlace []*fileEdit
	for _, f := range wanted {
		edit := edits[fileKey{f.registry, f.id}]
		if edit == nil {
			continue
		}
		isSplit, err := p.propose(edit)
		if err != nil {
			return err
		}
		if !isSplit {
			inPlace = append(inPlace, edit)
		}
	}
	if err := p.placeAll(); err != nil {
		return err
	}
	if err := p.choose(inPlace); err != nil {
		return err
	}
	return p.verify(wanted)
}

// savedFile returns the pack's file that f takes the place of, or nil if f is new.
// A tag that was removed and then added to starts afresh.
func (p *savePlan) savedFile(f file) *datapack.File {
	if isTagRegistry(f.registry) && p.opened.isRemoved(f.registry, f.id) {
		return nil
	}
	return p.pack.File(f.registry, f.id)
}

// withFiles loads files for 26.3 on top of a workspace's packs.
func withFiles(ws *workspace.Workspace, files []file) (*datapack.Registry, error) {
	stack, err := ws.Registry()
	if err != nil {
		return nil, err
	}
	draft, err := draftOf("<edits>", withDensityCopies(stack, files), nil)
	if err != nil {
		return nil, err
	}
	options := ws.Options()
	options.Drafts = append(options.Drafts, draft)
	return workspace.New(options).Registry()
}

// refusalIn returns the error for the first of a writer's refusals that is not among the old ones.
func refusalIn(id string, format upgrade.Format, notes, old []upgrade.Note) error {
	notes = newNotes(notes, old, upgrade.Unwritable)
	if len(notes) == 0 {
		return nil
	}
	return fmt.Errorf("cannot write %s for %s, which the pack is for: %s", id, format.Version(), withFix(notes[0].Message, notes[0].Fix))
}

func withFix(message, fix string) string { return strings.TrimSuffix(message+"; "+fix, "; ") }
