"""Start the playground with `streamlit run app.py`."""

import streamlit as st

from playground.hosts.server.component import routes
from playground.hosts.server.delivery import MIDDLEWARE
from playground.hosts.server.lifespan import lifespan
from playground.ui.app import main

app = st.App(main, routes=routes(), lifespan=lifespan, middleware=MIDDLEWARE)
