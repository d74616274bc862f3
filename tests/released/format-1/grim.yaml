format: 1
id: grim
extends: [keep]

remove: [modifiers.mercy]

change:
  constants: {easy: previous + 1}
  tables: {harm: {rows: {3: wounded}}}
  rules:
    blow:
      steps: {aim: previous + 1}
      result: [previous, aim]

examples:
  no mercy: {formula: blow(guard), dice: [3, 4, 6], expect: {aim: 8, outcome: slain}}
  a new row takes over its key: {formula: "[harm[2], harm[3]]", expect: [grazed, wounded]}
