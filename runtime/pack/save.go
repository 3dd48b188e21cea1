package pack

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"hzsh/runtime/output"
	"hzsh/runtime/workspace"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/mod"
	"hzsh/worldgen/resource"
)

// This file is what can be done with the edits of an opened pack: saving them, showing
// them, and loading them. Each starts from a plan; see save_plan.go.

// A SaveReport says what a save did. Its paths are within the pack, and sorted.
type SaveReport struct {
	Written []string
	Removed []string
	Notes   []string // what the author may not expect
}

var errNotOpened = errors.New("the pack is new, and has no files to change; use pack.write(path), or packs.open(path) for one on disk")

// Save writes the edits into the opened pack, and then forgets them. It writes nothing if the
// game would refuse the result, or if a file that it would change is not as it was when the pack was
// opened. The workspace that it returns is ws, read again.
func (b *Builder) Save(ws *workspace.Workspace, run *output.Run) (SaveReport, *workspace.Workspace, error) {
	p, err := b.planSave(ws)
	if err != nil {
		return SaveReport{}, nil, err
	}
	if err := p.store(run); err != nil {
		return SaveReport{}, nil, err
	}
	o := b.opened
	report := SaveReport{Notes: p.notes}
	for _, path := range p.paths() {
		if data := p.changes[path]; data == nil {
			report.Removed = append(report.Removed, path)
			delete(o.sums, path)
		} else {
			report.Written = append(report.Written, path)
			o.sums[path] = sha256.Sum256(data)
		}
	}
	*b = Builder{Resolver: b.Resolver, namespace: b.namespace, opened: o}
	o.removed = nil
	o.removedPaths = nil
	o.pack, err = onlyPackAt(ws, o.path)
	if err != nil {
		o.pack = p.pack
		return report, nil, fmt.Errorf("the pack was saved, but cannot be read again: %w", err)
	}
	return report, workspace.New(o.withoutPatch(ws.Options())), nil
}

// planSave is plan, for changes that are to reach the disk.
func (b *Builder) planSave(ws *workspace.Workspace) (*savePlan, error) {
	if b.opened == nil {
		return nil, errNotOpened
	}
	p, err := b.plan(ws)
	if err != nil {
		return nil, err
	}
	var refusals []error
	for _, path := range p.paths() {
		_, err := p.pack.Location(path)
		refusals = append(refusals, err)
	}
	// The pack's own description decides the versions that the edits are written for.
	for _, path := range resource.Distinct(slices.Concat(p.paths(), []string{metaFile}, mod.ManifestPaths)) {
		refusals = append(refusals, b.opened.checkUnchanged(p.pack, path))
	}
	return p, errors.Join(refusals...)
}

// Diff returns what Save would change, as a unified diff that applies in the pack's folder.
func (b *Builder) Diff(ws *workspace.Workspace) (string, error) {
	p, err := b.planSave(ws)
	if err != nil {
		return "", err
	}
	isText := func(data []byte) bool { return utf8.Valid(data) && !bytes.Contains(data, []byte{0}) }
	var text strings.Builder
	for _, path := range p.paths() {
		oldName, newName := "a/"+path, "b/"+path
		old, err := p.pack.ReadFile(path)
		if err != nil {
			oldName = "/dev/null"
		}
		data := p.changes[path]
		if data == nil {
			newName = "/dev/null"
		}
		if isText(old) && isText(data) || strings.HasSuffix(path, ".json") {
			fmt.Fprintf(&text, "--- %s\n+++ %s\n%s", oldName, newName, unified(string(old), string(data)))
		} else {
			fmt.Fprintf(&text, "Binary files %s and %s differ\n", oldName, newName)
		}
	}
	return text.String(), nil
}

// Use returns a workspace like ws, in which the pack is as it would be written or saved.
func (b *Builder) Use(ws *workspace.Workspace) (*workspace.Workspace, error) {
	if b.opened == nil {
		return b.onTopOf(ws)
	}
	p, err := b.plan(ws)
	if err != nil {
		return nil, err
	}
	loaded, err := ws.Registry()
	if err != nil {
		return nil, err
	}
	options := b.opened.withoutPatch(ws.Options())
	if b.opened.in(ws, loaded) == nil {
		options.Packs = append(options.Packs, b.opened.path)
	}
	if len(p.changes) > 0 {
		options.Patches = append(options.Patches, p.patch(nil))
	}
	return workspace.New(options), nil
}

// edited returns all the files of an opened pack, with its edits, and ws without the pack.
func (b *Builder) edited(ws *workspace.Workspace) (draft datapack.Draft, beneath *workspace.Workspace, err error) {
	p, err := b.plan(ws)
	if err != nil {
		return draft, nil, err
	}
	stack, pack, err := p.load(p.patch(nil), 0)
	if err != nil {
		return draft, nil, err
	}
	paths, _, err := pack.Paths()
	if err != nil {
		return draft, nil, err
	}
	contents := make([]content, len(paths))
	for i, path := range paths {
		contents[i].path = path
		contents[i].data, err = pack.ReadFile(path)
		if err != nil {
			return draft, nil, err
		}
	}
	// A copy knows the format, the loader and the overlays that the pack is read with.
	draft, err = stack.Copy(pack, func(error) {})
	if err != nil {
		return draft, nil, err
	}
	draft.Zip, err = zipContents(contents)
	if err != nil {
		return draft, nil, err
	}
	others, err := b.opened.othersIn(ws)
	return draft, workspace.New(others), err
}

// paths returns those of the files that change, sorted.
func (p *savePlan) paths() []string { return slices.Sorted(maps.Keys(p.changes)) }
