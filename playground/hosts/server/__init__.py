"""The Streamlit server as a host: its socket, locks, turns and background jobs."""
