"""The Share and Hand in dialogs."""
