package allowlist

import "github.com/rocheck/rocheck/internal/program"

const (
	erasesDisk    = "erase a disk"
	schedulesJobs = "change the jobs that run by themselves"
	installsHooks = "change the hooks that git runs"

	formats = program.Writes | program.Deletes | program.NeverReads
)

var onDevice = forms{{Words: "... /dev/*", Harm: destroys, Does: erasesDisk}}

// diskTools format and partition disks. On an image file they are no harm.
var diskTools = []*Command{
	{
		Name: "mkfs mkfs.ext mkfs.xfs mkfs.btrfs mkfs.vfat mke2fs blkdiscard", Summary: "format a disk", Style: Permuted, Rest: Text,
		Behavior: program.Behavior{Does: formats, Forms: onDevice},
	},
	{
		Name:    "mkfs.fat mkfs.exfat mkfs.ntfs mkfs.f2fs mkfs.msdos mkdosfs mkntfs mkswap newfs newfs_apfs newfs_hfs newfs_msdos pvcreate pvremove",
		Summary: "format a disk", Style: Verbatim, Rest: Text,
		Behavior: program.Behavior{Does: program.RunsCode, Forms: onDevice},
	},
	{
		Name: "wipefs", Summary: "erase the signatures of a disk", Style: Permuted, Rest: Text,
		Behavior: program.Behavior{Does: formats, Forms: forms{
			{Words: "-n|--no-act"},
			{Words: "... /dev/* -a|--all|-o|--offset", Harm: destroys, Does: erasesDisk, Safer: "To see what it would erase: add --no-act"},
		}},
	},
	{
		Name: "fdisk sfdisk gdisk cfdisk", Summary: "partition a disk", Style: Verbatim, Rest: Text,
		Behavior: program.Behavior{Does: program.RunsCode, Forms: forms{
			{Words: "-l|--list|-d|--dump|-J|--json|-s|-x|-F|-V|-n|--no-act"},
			{Words: "/dev/*", Harm: destroys, Does: "change the partitions of a disk"},
		}},
	},
	{
		Name: "sgdisk", Summary: "partition a disk", Style: Verbatim, Rest: Text,
		Behavior: program.Behavior{Does: program.RunsCode, Forms: forms{
			{Words: "... /dev/* -Z|--zap-all|-z|--zap|-o|--clear|-d|--delete", Harm: destroys, Does: erasesDisk},
		}},
	},
	{
		Name: "parted cryptsetup nvme mdadm btrfs", Summary: "manage disks", Style: Verbatim, Rest: Text,
		Behavior: program.Behavior{Does: program.RunsCode, Forms: forms{
			{Words: "/dev/* ... mklabel|mktable|rm", Harm: destroys, Does: erasesDisk},
			{Words: "luksFormat|luksErase|erase|format|sanitize ... /dev/*", Harm: destroys, Does: erasesDisk},
			{Words: "--zero-superblock|--create", Harm: destroys, Does: erasesDisk},
			{Words: "subvolume delete", Harm: destroys, Does: deletesVolumes},
		}},
	},
	{
		Name: "diskutil", Summary: "manage the disks of a Mac", Style: Verbatim, Rest: Text,
		Behavior: program.Behavior{Does: program.RunsCode, Forms: forms{
			{Words: "eraseDisk|eraseVolume|reformat|partitionDisk|zeroDisk|randomDisk|secureErase", Harm: destroys, Does: erasesDisk},
			{Words: "apfs deleteVolume|deleteVolumeGroup|deleteContainer|eraseVolume", Harm: destroys, Does: deletesVolumes},
		}},
	},
	{
		Name: "zfs zpool", Summary: "manage ZFS", Style: Verbatim, Rest: Text,
		Behavior: program.Behavior{Does: program.RunsCode, Forms: forms{
			{Words: "-n"},
			{Words: "destroy|rollback|labelclear", Harm: destroys, Does: "destroy the data of a volume", Safer: "To see what zfs destroy would take: add -nv"},
		}},
	},
	{
		Name: "lvremove vgremove lvreduce", Summary: "delete logical volumes", Style: Verbatim, Rest: Text,
		Behavior: program.Behavior{Does: program.RunsCode, Forms: forms{
			{Words: "-t|--test"},
			{Words: "*", Harm: destroys, Does: deletesVolumes, Safer: "To try it: add --test"},
		}},
	},
}

// systemManagers arrange for programs to run later.
var systemManagers = []*Command{
	{
		Name: "crontab", Summary: "schedule jobs", Style: Verbatim, Rest: Text,
		Behavior: program.Behavior{Misuses: crontabMisuses, Does: program.RunsCode, Forms: forms{
			{Words: "-l|-T|-n"},
			{Words: "-r", Harm: configures, Does: "remove every scheduled job", Safer: "To keep a copy: crontab -l >FILE"},
			{Harm: configures, Does: "replace your scheduled jobs"},
		}},
	},
	{
		Name: "at batch", Summary: "run shell source later", Style: Verbatim, Rest: Text,
		Behavior: program.Behavior{Does: interprets, Forms: forms{{Words: "-l|-c"}, {Harm: configures, Does: schedulesJobs}}},
	},
	{
		Name: "systemctl", Summary: "manage services", Style: Verbatim, Rest: Text,
		Behavior: program.Behavior{Misuses: systemctlMisuses, Does: program.RunsCode, Forms: forms{
			{Words: "enable|disable|reenable|mask|unmask|link|edit|preset|revert|set-default|add-wants", Harm: configures, Does: schedulesJobs},
		}},
	},
	{
		Name: "systemd-run", Summary: "run a command as a service", Style: Verbatim, Rest: Text,
		Behavior: program.Behavior{Misuses: startMisuses, Does: program.RunsCode, Forms: forms{
			{Words: "--on-calendar|--on-active|--on-boot|--on-startup|--on-unit-active", Harm: configures, Does: schedulesJobs},
		}},
	},
	{
		Name: "launchctl", Summary: "manage the services of a Mac", Style: Verbatim, Rest: Text,
		Behavior: program.Behavior{Does: program.RunsCode, Forms: forms{
			{Words: "load|unload|bootstrap|bootout|enable|disable|submit|remove", Harm: configures, Does: schedulesJobs},
		}},
	},
	{
		Name: "schtasks pm2", Summary: "schedule jobs", Style: Verbatim, Rest: Text,
		Behavior: program.Behavior{Does: program.RunsCode, Forms: forms{{Words: "/create|/change|/delete|startup|unstartup", Harm: configures, Does: schedulesJobs}}},
	},
	{
		Name: "chsh", Summary: "change the login shell", Style: Verbatim, Rest: Text,
		Behavior: program.Behavior{Does: program.RunsCode, Forms: forms{{Words: "-l|--list-shells"}, {Harm: configures, Does: "change your login shell"}}},
	},
	{
		Name: "pre-commit pre_commit prek lefthook overcommit", Summary: "manage git's hooks", Style: Verbatim, Rest: Text,
		Behavior: program.Behavior{Does: program.RunsCode, Forms: forms{
			{Words: "install|uninstall|init-templatedir|add", Harm: configures, Does: installsHooks},
			{Words: "--install|--uninstall", Harm: configures, Does: installsHooks},
		}},
	},
	{
		Name: "husky husky-init simple-git-hooks", Summary: "install git's hooks", Style: Verbatim, Rest: Text,
		Behavior: program.Behavior{Does: program.RunsCode, Forms: forms{{Harm: configures, Does: installsHooks}}},
	},
}

// gitForms are those of git's subcommands that have no entry.
var gitForms = forms{
	{Words: "lfs install|uninstall", Harm: configures, Does: installsHooks},
	{Words: "maintenance start|stop|register", Harm: configures, Does: schedulesJobs},
	{Words: "credential|credential-* fill|get", Harm: reveals, Does: printsCredential},
}

const changesAgent = "change what an agent may do"

// agentTools change what an agent may do.
var agentTools = []*Command{
	{
		Name: "rocheck", Summary: "judge commands", Style: Verbatim, Rest: Text,
		further: []Flag{{Names: "on off init trust install uninstall hook --fix", does: program.Configures}},
		Behavior: program.Behavior{Does: program.RunsCode, Forms: forms{
			{Words: "init|trust|install|uninstall|on", Harm: configures, Does: "change rocheck's own settings"},
			{Words: "lint --fix", Harm: configures, Does: "change the permission rules of an agent", Safer: "To see the findings alone: rocheck lint"},
		}},
	},
	{
		Name: "rocheck-desk", Summary: "answer an agent's prompts", Style: Verbatim, Rest: Text,
		Behavior: program.Behavior{Does: program.RunsCode | program.Configures},
	},
	{
		Name:    "claude claude-code gemini-cli qwen-code opencode-ai codex gemini copilot qwen opencode cursor-agent",
		Summary: "run a coding agent", Style: Verbatim, Rest: Text,
		Behavior: program.Behavior{Does: program.RunsCode | program.Configures | program.Sends, To: "the agent's model", Forms: forms{
			{Words: "mcp add|add-*|remove|rm|enable|disable|reset-project-choices", Harm: configures, Does: "change the servers of an agent"},
			{Words: "config|features set|add|remove|rm|enable|disable", Harm: configures, Does: changesAgent},
			{Words: "plugin|plugins|extension|extensions|hooks ... install|i|uninstall|add|remove|link|enable|disable|migrate", Harm: configures, Does: changesAgent},
			{Words: "setup-token", Harm: reveals, Does: printsCredential},
			{Words: "mcp|config|plugin|extensions|doctor", Harm: fetches},
		}},
	},
}
