// Keep the $model of all readers for other processes. It is derived, so the node can be deleted at any time.
MERGE (model:Crowd {id: 1})
SET model._model = $model, model._settings = $settings
