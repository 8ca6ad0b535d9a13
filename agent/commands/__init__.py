"""The subcommands of `kikite`. Each imports its heavy modules only when it runs."""
