package datapack

import (
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/upgrade"
)

// inferWrittenFor sets WrittenFor, for a pack that declares formats which do not exist yet.
func (p *Pack) inferWrittenFor(lastOverlay upgrade.Format) error {
	evidence, err := p.gatherEvidence()
	if err != nil {
		return err
	}
	section := p.Meta.Get("pack")
	packFormat, _ := wholeNumber(section.Get("pack_format"))
	named := max(p.Lowest, upgrade.Format(packFormat), lastOverlay)
	p.WrittenFor = evidence.WrittenFor(named, predatesMinors(section))
	return nil
}

// gatherEvidence reads the files that can show which version the pack was written for.
func (p *Pack) gatherEvidence() (*upgrade.Evidence, error) {
	var files []*File
	for _, layer := range p.layers() {
		found, err := p.scan(layer, upgrade.EvidenceFolders)
		if err != nil {
			return nil, err
		}
		files = append(files, found...)
	}
	evidence := upgrade.NewEvidence()
	for _, file := range files {
		evidence.AddFolder(file.folder)
	}
	for _, file := range files {
		if !evidence.WantsFile(file.folder) {
			continue
		}
		// A file that cannot be read is reported when something asks for it.
		data, _ := p.readJSON(file.Path)
		if root, err := jsontree.ParseLenient(file.Path, data); err == nil {
			evidence.AddFile(root)
		}
	}
	return evidence, nil
}
