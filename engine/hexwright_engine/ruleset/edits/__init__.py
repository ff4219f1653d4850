"""What a GM can change by hand. Each function returns an Edit for `Session.edit`."""
