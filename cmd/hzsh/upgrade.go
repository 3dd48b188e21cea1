package main

import (
	"fmt"

	"hzsh/runtime/pack"
)

type upgradeCmd struct {
	Pack string `arg:"" help:"The pack: a folder or a zip."`
	Out  string `required:"" placeholder:"DIR" help:"The new folder to write."`
	gameFlags
	formatFlag
	jsonOutput[pack.UpgradeReport]
}

func (c *upgradeCmd) Run(a *app) error {
	out := a.produce(c.Out)
	options, err := c.options(a)
	if err != nil {
		return err
	}
	report, err := pack.Upgrade(a.ctx, options, c.Pack, out)
	if err != nil {
		return err
	}
	if c.wantsJSON() {
		err = c.writeJSON(a.stdout, report)
	} else {
		fmt.Fprint(a.stdout, report.Render(a.screen()))
	}
	if err == nil && len(report.Refused) > 0 {
		return errReported
	}
	return err
}
