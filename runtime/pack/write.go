package pack

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"hzsh/runtime/output"
	"hzsh/runtime/workspace"
	"hzsh/worldgen/jsontree"
)

// A WriteReport says what was written, and how it must be loaded.
type WriteReport struct {
	Versions  Versions
	Files     []string // but for pack.mcmeta, sorted
	LoadAfter []string // the loaded packs that it builds on, lowest first
	Outdated  []string // those of them that are not for all its versions
	Notes     []string // what is not quite the same in some of those versions
}

// A builtPack is a pack that the game would accept, ready to be written.
type builtPack struct {
	meta     *jsontree.Node
	contents []content // but for pack.mcmeta, sorted
	report   WriteReport
}

// Write puts the pack in a zip, if the path ends in .zip, or else in a folder. By default a new pack is
// for the version of the game's data, and an opened one for its own versions. It first loads the pack on top of the workspace's, and
// writes nothing if the game would refuse it. Unless the target says to overwrite, it replaces
// only what an earlier Write of this namespace left there, and nobody has changed since.
func (b *Builder) Write(ctx context.Context, ws *workspace.Workspace, to output.Target, versions Versions) (WriteReport, error) {
	build := b.buildNew
	if b.opened != nil {
		build = b.buildOpened
	}
	built, err := build(ctx, ws, to.Path, versions)
	if err != nil {
		return WriteReport{}, err
	}
	for _, c := range built.contents {
		built.report.Files = append(built.report.Files, c.path)
	}
	meta := content{metaFile, b.withManifest(built.meta, built.contents, built.report.LoadAfter)}
	contents := slices.Insert(built.contents, 0, meta)
	if !to.Overwrite {
		if err := b.checkReplaceable(ws.Host(), to, contents); err != nil {
			return WriteReport{}, err
		}
	}
	if isZip(to) {
		zipped, err := zipContents(contents)
		if err != nil {
			return WriteReport{}, err
		}
		return built.report, to.WriteBytes(zipped)
	}
	return built.report, to.ReplaceIn(replacedIn(ws, to, contents), func(add func(string, []byte) error) error {
		for _, c := range contents {
			if err := add(c.path, c.data); err != nil {
				return err
			}
		}
		return nil
	})
}

func isZip(to output.Target) bool { return to.Extension() == ".zip" }

// replacedIn lists the entries at the top of a folder that a write replaces: its own,
// and those of an earlier write, whose overlays may have had other names.
func replacedIn(ws *workspace.Workspace, to output.Target, contents []content) []string {
	oldMeta, _ := readLimited(ws.Host().Folder(to.Path), metaFile) // without one, no write came before
	tops := []string{dataFolder}
	for path := range readManifest(oldMeta).listed {
		if top, _, _ := strings.Cut(path, "/"); filepath.IsLocal(top) && !strings.HasPrefix(top, ".") {
			tops = append(tops, top)
		}
	}
	for _, c := range contents {
		top, _, _ := strings.Cut(c.path, "/")
		tops = append(tops, top)
	}
	slices.Sort(tops)
	return slices.Compact(tops)
}

// onTopOf returns a workspace with the pack on top of those of ws, as Write would write it. It
// takes the place of any pack with the same namespace that was loaded in this way.
func (b *Builder) onTopOf(ws *workspace.Workspace) (*workspace.Workspace, error) {
	ws = b.withoutDraft(ws)
	draft, err := b.draft(ws, ws, formatOfGame(ws))
	return draft.loaded, err
}
