package pack

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"hzsh/runtime/workspace"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/resource"
	"hzsh/worldgen/upgrade"
)

// This file builds a new pack for some versions.

// buildNew makes the pack that is to be written at a path.
func (b *Builder) buildNew(ctx context.Context, ws *workspace.Workspace, path string, versions Versions) (*builtPack, error) {
	ws = b.withoutDraft(ws)
	loaded, err := ws.Registry()
	if err != nil {
		return nil, err
	}
	ws, replacesLoaded, err := beneath(ws, path)
	if err != nil {
		return nil, err
	}
	game := formatOfGame(ws)
	w := newWriting{Builder: b, ws: ws, loaded: loaded}
	built, err := w.build(ctx, cmp.Or(versions, versionsOf(game, game)))
	if err != nil && replacesLoaded {
		err = fmt.Errorf("cannot write %s: the new pack builds on the one that it would replace, and without that, %w", path, err)
	}
	return built, err
}

// A newWriting is a new pack that is being built.
type newWriting struct {
	*Builder
	ws     *workspace.Workspace // what it builds on
	loaded *datapack.Registry   // that, and the pack that it will replace

	report    UpgradeReport // of the conversions
	loadAfter []*datapack.Pack
}

func (w *newWriting) build(ctx context.Context, versions Versions) (*builtPack, error) {
	var editions []edition
	var lacking *lackOfGameData
	for _, format := range versions.formats() {
		e, err := w.edition(format)
		if lack, ok := errors.AsType[*lackOfGameData](err); ok {
			lacking = lacking.and(lack)
		} else if err = cmp.Or(err, context.Cause(ctx)); err != nil {
			return nil, err
		}
		editions = append(editions, e)
	}
	if lacking != nil {
		return nil, lacking
	}
	if err := w.refuseFor(versions, w.report.Refused); err != nil {
		return nil, err
	}
	files, overlays := layOut(editions)
	built := &builtPack{meta: metaFor(versions, nil, w.description), report: w.report.forWrite(versions)}
	listOverlays(built.meta, versions, overlays)
	for _, path := range slices.Sorted(maps.Keys(files)) {
		built.contents = append(built.contents, content{path, files[path].bytes()})
	}
	for _, pack := range resource.Distinct(w.loadAfter) {
		built.report.LoadAfter = append(built.report.LoadAfter, pack.Name)
		if pack.WrittenFor < versions.Last.Format || pack.Lowest > versions.First.Format {
			built.report.Outdated = append(built.report.Outdated, pack.Name)
		}
	}
	if versions.First.Format == upgrade.Current && formatOfGame(w.ws) == upgrade.Current && len(w.others) == 0 {
		return built, nil // it has been loaded just as it is
	}
	return built, w.checkBuilt(ctx, w.ws, built)
}

// edition makes the pack's files for one format.
func (w *newWriting) edition(format upgrade.Format) (edition, error) {
	game := gameFor(w.ws, format)
	draft, err := w.draft(w.ws, game, format)
	if err != nil {
		return edition{}, err
	}
	stack, _ := game.Registry() // the draft has been built on it
	if err := cmp.Or(checkGame(draft.files, format), w.checkListed(draft.files, stack, w.loaded)); err != nil {
		return edition{}, err
	}
	w.loadAfter = append(w.loadAfter, dependencies(draft.files, draft.beneath)...)
	p := &upgradePlan{newEdition(format), draft.loaded, draft.stack, topOf(draft.stack), map[string]bool{}, &w.report}
	for _, f := range draft.files {
		c := convert(draft.stack, f, format)
		for _, note := range c.notes {
			// What the upgrade says of another pack's file, or of the game's, is not about this pack.
			if f.from == nil || !slices.Contains(f.from.Notes(), note) {
				note.Place = jsontree.Place{}
				w.report.add(f.id, note)
			}
		}
		for _, r := range c.files {
			p.add(r, "")
		}
	}
	w.addOthers(p)
	return p.edition, nil
}

// addOthers adds the files that were given as they are. Those that hzsh reads are taken
// to be for the latest version, and are converted.
func (w *newWriting) addOthers(p *upgradePlan) {
	read := map[string]*datapack.File{}
	for _, f := range p.old.Files() {
		read[f.Path] = f
	}
	for _, other := range w.others {
		if f := read[other.path]; f != nil {
			p.upgradeFile(f)
		} else {
			p.files[other.path] = editionFile{data: other.data}
		}
	}
	for name, file := range p.files {
		if file.isCopy() && file.from != "" {
			data, _ := p.old.ReadFile(file.from) // from memory
			p.files[name] = editionFile{registry: file.registry, data: data}
		}
	}
}

// checkBuilt loads a pack on top of others, as the last of its versions would and as each earlier one that reads other files.
func (b *Builder) checkBuilt(ctx context.Context, ws *workspace.Workspace, built *builtPack) error {
	zipped, err := zipContents(append([]content{{metaFile, built.meta.Marshal()}}, built.contents...))
	if err != nil {
		return err
	}
	versions := built.report.Versions
	data := gameFor(ws, versions.Last.Format).Options()
	data.Drafts = append(data.Drafts, datapack.Draft{Name: b.draftName(), Zip: zipped})
	problems, err := loadErrors(ctx, data, b.draftName())
	return cmp.Or(err, b.refuseFor(versions, problems))
}

// refuseFor returns the error of a pack that cannot be written for some versions, if there are reasons.
func (b *Builder) refuseFor(versions Versions, reasons []Item) error {
	if len(reasons) == 0 {
		return nil
	}
	const most = 20
	all := resource.Distinct(lines(reasons))
	if len(all) > most {
		all = append(all[:most], fmt.Sprintf("and %d more", len(all)-most))
	}
	return b.refusal(fmt.Sprintf("the pack cannot be written for %s:\n  %s", versions, strings.Join(all, "\n  ")))
}
