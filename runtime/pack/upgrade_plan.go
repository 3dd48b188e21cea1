package pack

import (
	"slices"
	"strings"

	"hzsh/runtime/workspace"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/decorate"
	"hzsh/worldgen/upgrade"
)

// An upgradePlan is the edition of the new pack for one format.
type upgradePlan struct {
	edition
	ws     *workspace.Workspace
	stack  *datapack.Registry // the old pack, on top of those that it builds on
	old    *datapack.Pack
	used   map[string]bool // the paths of the old pack that have gone into the edition
	report *UpgradeReport
}

func (s *source) newPlan(format upgrade.Format, overlay string, report *UpgradeReport) (*upgradePlan, error) {
	ws, err := s.read(format, overlay)
	if err != nil {
		return nil, err
	}
	stack, err := ws.Registry()
	return &upgradePlan{newEdition(format), ws, stack, topOf(stack), map[string]bool{}, report}, err
}

// plan converts the pack for one format.
func (s *source) plan(format upgrade.Format, report *UpgradeReport) (*upgradePlan, error) {
	p, err := s.newPlan(format, "", report)
	if err != nil {
		return nil, err
	}
	paths, _, err := p.old.Paths()
	if err != nil {
		return nil, err
	}
	p.copyOthers(paths, s.conditional)
	p.upgradeFiles(p.old.Files())
	p.adjustVanilla()
	p.noteHiddenCycles()
	for _, overlay := range s.conditional {
		with, err := s.newPlan(format, overlay, report)
		if err != nil {
			return nil, err
		}
		p.upgradeOverlay(with, overlay)
	}
	for _, file := range p.files {
		p.used[file.from] = true
	}
	return p, nil
}

func (p *upgradePlan) upgradeFiles(files []*datapack.File) {
	// Of the files for one id, the last is that of the topmost overlay.
	latest := map[fileKey]*datapack.File{}
	for _, file := range files {
		latest[fileKey{file.Registry, file.ID}] = file
	}
	for _, file := range files {
		if latest[fileKey{file.Registry, file.ID}] == file {
			p.upgradeFile(file)
		}
	}
}

// copyOthers plans the files that hzsh does not read. The overlays in use are
// laid over the base, since an edition is for one version.
func (p *upgradePlan) copyOthers(paths, conditional []string) {
	read := map[string]bool{}
	for _, file := range p.old.Files() {
		read[file.Path] = true
	}
	paths = slices.DeleteFunc(slices.Clone(paths), func(name string) bool { return read[name] || name == metaFile })
	overlays := declaredOverlays(p.old.Meta)
	for _, name := range paths {
		if top, _, _ := strings.Cut(name, "/"); !slices.Contains(overlays, top) || slices.Contains(conditional, top) {
			p.files[name] = editionFile{from: name}
		}
	}
	for _, overlay := range p.old.Overlays {
		for _, name := range paths {
			if rest, ok := strings.CutPrefix(name, overlay+"/"); ok {
				p.files[rest] = editionFile{from: name}
			}
		}
	}
}

// noteHiddenCycles reports the feature order cycles that the old pack has, and that the upgrade has ended.
func (p *upgradePlan) noteHiddenCycles() {
	for _, dimension := range p.stack.DimensionIDs() {
		listings, _ := p.stack.Listings(dimension) // a faulty dimension has none
		if _, err := decorate.NewOrder(listings); err != nil || len(listings) == 0 {
			continue
		}
		if _, err := p.stack.Order(dimension); err != nil {
			p.report.add(dimension, upgrade.Note{
				Kind: upgrade.Manual, Fix: "hzsh check on the old pack lists the edits",
				Message: "the old pack crashes its own version, and the upgrade has moved an entry: " + err.Error(),
			})
		}
	}
}
