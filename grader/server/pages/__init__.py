"""One function for each route. `app.DOORS` says who may use which."""
