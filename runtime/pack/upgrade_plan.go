package pack

import (
	"errors"
	"path"
	"slices"
	"strings"

	"hzsh/worldgen/codec"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/decorate"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/resource"
	"hzsh/worldgen/upgrade"
)

// An upgradePlan is the new pack, before any of it is written.
type upgradePlan struct {
	old    *datapack.Pack
	stack  *datapack.Registry     // the old pack, on top of those that it builds on
	files  map[string]plannedFile // by path in the new pack
	report UpgradeReport
}

// A plannedFile is one file of the new pack.
type plannedFile struct {
	from string         // the path in the old pack that it is made from, if any
	json *jsontree.Node // nil if it is a copy of that, or has text
	text []byte
}

func (f plannedFile) contents(old *datapack.Pack) ([]byte, error) {
	if f.json != nil {
		return f.json.Marshal(), nil
	}
	if f.text != nil {
		return f.text, nil
	}
	return old.ReadFile(f.from)
}

// planUpgrade takes the folders of the pack's conditional overlays, which stay overlays.
func planUpgrade(options datapack.Options, conditional []string) (*upgradePlan, error) {
	p, err := newPlan(options, conditional, "")
	if err != nil {
		return nil, err
	}
	paths, omitted, err := p.old.Paths()
	if err != nil {
		return nil, err
	}
	p.copyOthers(paths, conditional)
	p.upgradeFiles(p.old.Files())
	p.adjustVanilla()
	p.noteCycles()
	for _, overlay := range conditional {
		if err := p.upgradeOverlay(options, conditional, overlay); err != nil {
			return nil, err
		}
	}
	p.upgradeMeta(conditional)
	p.upgradeManifests()
	p.listDropped(paths, omitted)
	p.tally(conditional)
	return p, nil
}

func (p *upgradePlan) upgradeFiles(files []*datapack.File) {
	// Of the files for one id, the last is that of the topmost overlay.
	latest := map[string]*datapack.File{}
	for _, file := range files {
		latest[pathOf(file)] = file
	}
	for _, file := range files {
		if latest[pathOf(file)] == file {
			p.upgradeFile(file)
		}
	}
}

// pathOf returns where 26.3 looks for the file.
func pathOf(file *datapack.File) string {
	return resource.Split(file.ID).File(file.Registry, path.Ext(file.Path))
}

// copyOthers plans the files that hzsh does not read. The overlays in use are
// laid over the base, since the new pack is for one version.
func (p *upgradePlan) copyOthers(paths, conditional []string) {
	read := map[string]bool{}
	for _, file := range p.old.Files() {
		read[file.Path] = true
	}
	paths = slices.DeleteFunc(slices.Clone(paths), func(name string) bool { return read[name] })
	overlays := declaredOverlays(p.old.Meta)
	for _, name := range paths {
		if top, _, _ := strings.Cut(name, "/"); !slices.Contains(overlays, top) || slices.Contains(conditional, top) {
			p.files[name] = plannedFile{from: name}
		}
	}
	for _, overlay := range p.old.Overlays {
		for _, name := range paths {
			if rest, ok := strings.CutPrefix(name, overlay+"/"); ok {
				p.files[rest] = plannedFile{from: name}
			}
		}
	}
}

func (p *upgradePlan) upgradeFile(file *datapack.File) {
	target := pathOf(file)
	if file.Registry == datapack.Templates {
		p.files[target] = plannedFile{from: file.Path}
		return
	}
	tree, err := file.Tree()
	if err != nil {
		p.refuseUnreadable(file, err)
		return
	}
	for _, note := range file.Notes() {
		p.report.add(file.ID, note)
	}
	if file.Overrides() && p.stack.Vanilla() == nil {
		p.report.add(file.ID, upgrade.Note{
			Kind: upgrade.Manual, Place: tree.Place, Fix: "upgrade again with --vanilla, which rewrites them",
			Message: "vanilla's placed features must change with this override, " +
				"and there is no game data to take them from",
		})
	}
	isRefused := func(n upgrade.Note) bool { return n.Kind == upgrade.Refused }
	if !p.checkWritable(file, tree) || slices.ContainsFunc(file.Notes(), isRefused) {
		return
	}
	original, _ := file.Original()
	if tree == original && isStrict(file) {
		p.files[target] = plannedFile{from: file.Path}
		return
	}
	p.files[target] = plannedFile{from: file.Path, json: tree}
	p.listLost(file.ID, original, upgrade.Lost(original, tree, file.Notes()))
	if slices.Contains(holdersOfSettings, file.Registry) {
		p.addDensityCopies(tree)
	}
}

// holdersOfSettings are the registries whose files can have noise settings in them.
var holdersOfSettings = []string{datapack.NoiseSettings, datapack.Dimensions, datapack.WorldPresets}

// addDensityCopies gives a file to each copy of a density function that tree leads to.
func (p *upgradePlan) addDensityCopies(tree *jsontree.Node) {
	for n := range tree.All() {
		if !n.Is(jsontree.String) {
			continue
		}
		target := resource.Split(n.Text).File(datapack.Densities, ".json")
		if _, planned := p.files[target]; planned {
			continue
		}
		if copied, _ := p.stack.DensityCopy(n.Text); copied != nil {
			p.files[target] = plannedFile{json: copied}
			p.report.Copies = append(p.report.Copies, target)
			p.addDensityCopies(copied)
		}
	}
}

// isStrict reports whether 26.3 would parse the file as it is.
func isStrict(file *datapack.File) bool {
	data, _ := file.Bytes()
	_, err := jsontree.Parse(file.Path, data)
	return err == nil
}

func (p *upgradePlan) refuseUnreadable(file *datapack.File, err error) {
	note := upgrade.Note{Kind: upgrade.Unwritable, Message: err.Error(), Fix: "mend it, and upgrade again"}
	if problems, ok := errors.AsType[codec.Problems](err); ok {
		note.Place = problems[0].Place
		note.Message = problems[0].Message
	}
	if !note.Place.Known() {
		note.Place = jsontree.Place{Source: &jsontree.Source{Name: file.Name()}}
	}
	p.report.add(file.ID, note)
}

// checkWritable reports whether 26.3 can express the tree, and makes sure that the
// report says so if not.
func (p *upgradePlan) checkWritable(file *datapack.File, tree *jsontree.Node) bool {
	waived := findWaived(tree)
	explained := slices.ContainsFunc(file.Notes(), func(n upgrade.Note) bool { return n.Kind == upgrade.Unwritable })
	if waived != nil && !explained {
		p.report.add(file.ID, upgrade.Note{
			Kind: upgrade.Unwritable, Place: waived.Place,
			Message: "it takes over a number from this patch that is too large for 26.3",
		})
	}
	return waived == nil
}

// findWaived returns a number that is outside the range of 26.3, and that hzsh
// accepts only because the pack is old. It returns nil if there is none.
func findWaived(tree *jsontree.Node) *jsontree.Node {
	for n := range tree.All() {
		if n.Waived {
			return n
		}
	}
	return nil
}

// adjustVanilla adds those of vanilla's files that the pack's overrides of old
// patches have changed. Without them the game would spread each patch twice.
func (p *upgradePlan) adjustVanilla() {
	game := p.stack.Vanilla()
	if game == nil {
		return
	}
	for _, file := range game.Files() {
		if file.Registry != datapack.Features && file.Registry != datapack.PlacedFeatures {
			continue
		}
		if p.stack.File(file.Registry, file.ID) != file {
			continue // a pack overrides it
		}
		original, _ := file.Original()
		tree, err := file.Tree()
		if err != nil || tree == original {
			continue
		}
		if p.checkWritable(file, tree) {
			p.files[pathOf(file)] = plannedFile{json: tree}
			p.report.Added = append(p.report.Added, pathOf(file))
		}
	}
}

// noteCycles reports the dimensions with a feature order cycle. A pack that had
// none can gain one, since the biomes of 26.3 list more features than older ones.
func (p *upgradePlan) noteCycles() {
	for _, dimension := range p.stack.DimensionIDs() {
		listings, _ := p.stack.Listings(dimension) // a faulty dimension has none
		note := upgrade.Note{Kind: upgrade.Manual}
		if _, err := decorate.NewOrder(listings); err != nil {
			note.Message, note.Fix = err.Error(), "hzsh check on the new pack lists the edits"
		} else if _, err := p.stack.Order(dimension); err != nil && len(listings) > 0 {
			note.Message = "the old pack crashes its own version, and the upgrade has moved an entry: " + err.Error()
			note.Fix = "hzsh check on the old pack lists the edits"
		} else {
			continue
		}
		p.report.add(dimension, note)
	}
}
