package upgrade

func (u *upgrader) upgradeEnvironment() {}

func (w *writer) downgradeEnvironment() {}
