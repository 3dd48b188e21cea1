package main

import (
	"hzsh/runtime/pack"
)

type upgradeCmd struct {
	Pack string        `arg:"" help:"The pack: a folder or a zip."`
	Out  string        `required:"" placeholder:"DIR" help:"The new folder to write."`
	To   pack.Versions `placeholder:"VERSION" help:"Any release from 1.20 on, or a range such as 1.21.1..26.3 (default: 26.3)."`
	gameFlags
	formatFlag
	jsonOutput[pack.UpgradeReport]
}

func (c *upgradeCmd) Run(a *app) error {
	request := pack.UpgradeRequest{Out: a.produce(c.Out), Data: c.options(a), Pack: c.Pack, To: c.To}
	report, err := request.Run(a.ctx)
	if err != nil {
		return err
	}
	err = c.print(a, c.formatFlag, report, report.Render)
	if err == nil && report.Failed() {
		return errReported
	}
	return err
}
