"""Questions about any of the analog instruments, alone or in company."""
