// The model of all readers, if one was kept that was fitted with these $settings.
MATCH (model:Crowd {id: 1, _settings: $settings})
RETURN model._model AS model
