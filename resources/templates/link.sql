{{! A link loads as a hub does, on its own hash key. }}
{{> hub}}
